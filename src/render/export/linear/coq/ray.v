(* If a step from a feasible point moves toward no bound, it can be repeated. *)
Module Ray.
Import Linear.

Section Steps.
Variable ends : list (Q * Q).
Let from := Line.from ends.
Let change := Line.change ends.

Fixpoint recedes (r : row) : bool :=
  match r with
  | AtMost f _ | Below f _ => Point.test from r && Qle_bool (change f) 0
  | AtLeast f _ | Above f _ => Point.test from r && Qle_bool 0 (change f)
  | Equals f _ => Point.test from r && Qeq_bool (change f) 0
  | Whole i => is_integer (from i) && is_integer (Line.to ends i - from i)
  | Conj a b => recedes a && recedes b
  | Disj a b => recedes a || recedes b
  | Always => true
  | Never => false
  end.

Lemma recedes_ok k r : integer k -> 0 <= k -> recedes r = true ->
  meets (point (Line.after ends k)) r.
Proof.
  intros W K. induction r; cbn [recedes]; intros H.
  1-5: apply andb_prop in H as [M%Point.test_ok C]; cbn [meets] in *; Exact.facts;
    rewrite Line.written_after; unfold change, Line.from in *; nra.
  all: cbn [meets]; Exact.facts; auto; try discriminate.
  2: apply orb_prop in H; tauto.
  eapply integer_eq; [symmetry; apply Line.point_after|].
  apply integer_step; auto using is_integer_ok.
Qed.

Lemma far rows gain height : forallb recedes rows = true -> 0 < gain ->
  exists k, holds (point (Line.after ends k)) rows /\ height < k * gain.
Proof.
  intros R G. destruct (Exact.archimedes (height / gain)) as [n N].
  exists (inject_Z (Z.of_nat n)). split.
  - apply holds_all, Forall_forall. intros r I.
    apply recedes_ok; [now eexists | rewrite <- (Zle_Qle 0); lia | exact (Exact.each R I)].
  - assert (gain * (height / gain) == height) by (apply Qmult_div_r; lra). nra.
Qed.

Theorem falls rows goal : forallb recedes rows && negb (Qle_bool 0 (change goal)) = true ->
  forall b, some (length ends) (fun vs => let x := point vs in holds x rows /\ written x goal < b).
Proof.
  intros [R G%Exact.below]%andb_prop b.
  destruct (far rows (- change goal) (written from goal - b) R) as [k [H K]]; [lra|].
  apply (Line.some_after ends k). split; [exact H|].
  rewrite Line.written_after. fold from change. lra.
Qed.

Theorem rises rows goal : forallb recedes rows && negb (Qle_bool (change goal) 0) = true ->
  forall b, some (length ends) (fun vs => let x := point vs in holds x rows /\ b < written x goal).
Proof.
  intros [R G%Exact.below]%andb_prop b.
  destruct (far rows (change goal) (b - written from goal) R G) as [k [H K]].
  apply (Line.some_after ends k). split; [exact H|].
  rewrite Line.written_after. fold from change. lra.
Qed.

End Steps.
End Ray.
