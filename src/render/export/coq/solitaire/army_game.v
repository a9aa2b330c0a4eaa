(* The men start on different cells with y <= 0. Every cell of the plane is a hole. *)
Definition army (men : list cell) : Prop := NoDup men /\ forall c, In c men -> snd c <= 0.

Definition reaches (level : Z) (men : list cell) : Prop :=
  exists later, leads_to (fun _ => True) men later /\ In (0, level) later.
