(* Lists of names. *)
Module Names.

Fixpoint has (l : list string) (x : string) : bool :=
  match l with [] => false | y :: l => if String.eqb y x then true else has l x end.

Lemma has_spec l x : reflect (In x l) (has l x).
Proof.
  induction l as [|y l IH]; cbn; [now constructor|].
  destruct (String.eqb_spec y x); [|destruct IH]; constructor; tauto.
Qed.

Lemma has_yes l x : has l x = true -> In x l.
Proof. now destruct (has_spec l x). Qed.

Lemma has_no l x : negb (has l x) = true -> ~ In x l.
Proof. now destruct (has_spec l x). Qed.

Lemma has_all l k : forallb (has l) k = true -> incl k l.
Proof. intros H x I. apply has_yes, (Exact.each H I). Qed.

Fixpoint lookup {A} (table : list (string * A)) (default : A) (x : string) : A :=
  match table with
  | [] => default
  | (y, a) :: table => if String.eqb y x then a else lookup table default x
  end.

Lemma lookup_cases {A} table (d : A) x : lookup table d x = d \/ In (x, lookup table d x) table.
Proof.
  induction table as [|[y a] table IH]; cbn; [tauto|].
  destruct (String.eqb_spec y x) as [->|]; tauto.
Qed.

(* Takes each name of [from] to the name at its place in [to], and fixes the others. *)
Definition mapping (from to : list string) : string -> string :=
  let table := combine from to in fun x => lookup table x x.

(* A list that is not empty has a greatest element. *)
Lemma greatest (f : string -> Q) l : forall a, In a l ->
  exists y, In y l /\ forall x, In x l -> f x <= f y.
Proof.
  induction l as [|b [|c l] IH]; intros a I; [destruct I| |].
  - exists b. split; [now left|]. intros x [<-|[]]. lra.
  - destruct (IH c (or_introl eq_refl)) as [y [Y G]].
    destruct (Qlt_le_dec (f y) (f b)); [exists b | exists y];
      (split; [now (left + right)|]); intros x [<-|X%G]; lra.
Qed.

End Names.
