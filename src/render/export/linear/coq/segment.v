(* Comparisons that hold at two points hold all along the segment between them. *)
Module Segment.
Import Linear.

Definition spans (ends : list (Q * Q)) (r : row) : bool :=
  match r with
  | AtMost _ _ | AtLeast _ _ | Equals _ _ =>
    Point.test (Line.from ends) r && Point.test (Line.to ends) r
  | _ => false
  end.

Lemma spans_ok ends k r : 0 <= k <= 1 -> spans ends r = true ->
  meets (point (Line.after ends k)) r.
Proof.
  intros K. destruct r; try discriminate; cbn [spans Point.test meets]; intros H; Exact.facts;
    rewrite Line.written_after, number_eq; unfold Line.change, Line.from in *;
    rewrite written_eq; nra.
Qed.

Lemma share a b t : a <= t <= b -> exists k, 0 <= k <= 1 /\ k * (b - a) + a == t.
Proof.
  intros T. destruct (Qlt_le_dec a b); [|exists 0; lra].
  exists ((t - a) / (b - a)).
  assert ((b - a) * ((t - a) / (b - a)) == t - a) by (apply Qmult_div_r; lra). nra.
Qed.

(* Variable i takes each value from a to b at a feasible point that meets the claim. *)
Theorem covers ends rows claim i a b :
  forallb (spans ends) (claim :: rows)
  && Qeq_bool (Line.from ends i) a && Qeq_bool (Line.to ends i) b = true ->
  forall t, number a <= t <= number b ->
  some (length ends) (fun vs => let x := point vs in holds x rows /\ meets x claim /\ x i == t).
Proof.
  cbn [forallb]. intros [[[C R]%andb_prop A]%andb_prop B]%andb_prop t T. Exact.facts.
  rewrite !number_eq in T. destruct (share a b t T) as [k [K E]].
  apply (Line.some_after ends k). repeat split.
  - apply holds_all, Forall_forall. intros r I. exact (spans_ok _ _ _ K (Exact.each R I)).
  - exact (spans_ok _ _ _ K C).
  - now rewrite Line.point_after, A, B.
Qed.

End Segment.
