(* An army that reaches a cell weighs at least as much as that cell. *)
Module ArmyWeight.
Import Pagoda.

Theorem heavy_enough p level men : pagoda (fun _ => True) p -> (forall c, 0 <= p c) ->
  NoDup men -> reaches level men -> p (0, level) <= weight p men.
Proof.
  intros P Sign D (later & L & T).
  apply (never_heavier _ p) in L as [_ W]; [|easy|now apply Forall_forall|easy].
  assert (Rest : forall l, 0 <= weight p l)
    by (induction l as [|c l]; cbn; [|specialize (Sign c)]; lia).
  apply in_split in T as (k & l & ->). rewrite weight_app in W. cbn in W.
  pose proof (Rest k). pose proof (Rest l). lia.
Qed.

End ArmyWeight.
