(* The line through two points. [ends] has the two values of each variable. *)
Module Line.
Import Linear.

Section Ends.
Variable ends : list (Q * Q).
Definition from := point (map fst ends).
Definition to := point (map snd ends).
Definition after (k : Q) := map (fun e => k * (snd e - fst e) + fst e) ends.

Lemma point_after k j : point (after k) j == k * (to j - from j) + from j.
Proof.
  assert (H : forall i, get 0 (fill i (after k)) j ==
    k * (get 0 (fill i (map snd ends)) j - get 0 (fill i (map fst ends)) j)
    + get 0 (fill i (map fst ends)) j).
  { unfold after. induction ends as [|e l IH]; intros i; cbn [map fill].
    - cbn [get]. ring.
    - rewrite !get_update. destruct (Pos.eqb i j); [reflexivity | apply IH]. }
  destruct j; try apply H. unfold from, to, point. ring.
Qed.

Definition change (f : form) : Q := value to f - value from f.

Lemma written_after k f : written (point (after k)) f == k * change f + written from f.
Proof.
  unfold from at 1. rewrite !written_eq. fold from. unfold change.
  induction f as [|[c i] f IH]; [cbn [value]; ring|].
  rewrite !value_cons, IH, point_after. ring.
Qed.

Lemma some_after k (P : list Q -> Prop) : P (after k) -> some (length ends) P.
Proof.
  replace (length ends) with (length (after k)) by apply map_length. apply some_intro.
Qed.

End Ends.
End Line.
