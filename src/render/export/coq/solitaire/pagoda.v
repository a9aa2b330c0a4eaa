(* A pagoda gives each cell a weight, so that no jump makes a position heavier. *)
Module Pagoda.
Import Cells.

Fixpoint weight (p : cell -> Z) (men : list cell) : Z :=
  match men with [] => 0 | c :: men => p c + weight p men end.

Definition pagoda (hole : cell -> Prop) (p : cell -> Z) : Prop :=
  forall c d, hole c -> hole (next d c) -> hole (next d (next d c)) ->
    p (next d (next d c)) <= p c + p (next d c).

Lemma weight_app p k l : weight p (k ++ l) = weight p k + weight p l.
Proof. induction k; cbn; lia. Qed.

Lemma weight_permuted p k l : Permutation k l -> weight p k = weight p l.
Proof. induction 1; cbn; lia. Qed.

Theorem never_heavier hole p men later : pagoda hole p -> leads_to hole men later ->
  Forall hole men -> NoDup men -> NoDup later /\ weight p later <= weight p men.
Proof.
  intros P. induction 1 as [|men moved later [from d others Same Hole Empty] _ IH]; [easy|].
  rewrite (weight_permuted p _ _ Same), Same, !Forall_cons_iff, !NoDup_cons_iff.
  intros (From & Over & Holes) (_ & _ & D). specialize (P from d From Over Hole).
  destruct IH as [Distinct W]; [now constructor..|]. split; [exact Distinct|]. cbn in *. lia.
Qed.

Definition gain (p : cell -> Z) (c : cell) : Z := Z.max 0 (p c).

Lemma gain_sign p men : 0 <= weight (gain p) men.
Proof. induction men; cbn; [|unfold gain at 1]; lia. Qed.

(* Men on different cells weigh no more than a region that has all those of positive weight. *)
Lemma within p men : NoDup men -> forall region,
  (forall c, In c men -> 0 < p c -> In c region) -> weight p men <= weight (gain p) region.
Proof.
  induction 1 as [|c men New _ IH]; intros region R; [apply gain_sign|]. cbn [weight].
  destruct (Z_lt_le_dec 0 (p c)) as [Heavy|];
    [|specialize (IH region (fun a A => R a (in_cons _ _ _ A))); lia].
  destruct (in_split _ _ (R c (in_eq _ _) Heavy)) as (k & l & ->).
  specialize (IH (k ++ l)). rewrite weight_app in *. cbn [weight]. unfold gain at 2.
  enough (forall a, In a men -> 0 < p a -> In a (k ++ l)) by (intuition lia).
  intros a A [<-|]%(R a (in_cons _ _ _ A))%in_elt_inv; easy.
Qed.

(* Weights from a table, with a default. *)
Fixpoint look_up (table : list (cell * Z)) (default : Z) (c : cell) : Z :=
  match table with
  | [] => default
  | (a, w) :: table => if equal a c then w else look_up table default c
  end.

Lemma look_up_outside table default c : ~ In c (map fst table) -> look_up table default c = default.
Proof.
  induction table as [|[a w] table IH]; cbn; [easy|]. destruct (equal_spec a c); tauto.
Qed.

Definition directions := [Up; Down; Left; Right].

Lemma any_direction (test : direction -> bool) d : forallb test directions = true -> test d = true.
Proof. intros H. apply (Exact.each H). destruct d; cbn; auto. Qed.

Definition sinks (p : cell -> Z) (c : cell) (d : direction) : bool :=
  p (next d (next d c)) <=? p c + p (next d c).

End Pagoda.
