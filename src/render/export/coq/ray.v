(* If a step from one feasible point to another moves toward no bound, it can be repeated. *)
Module Ray.
Import Linear.

Lemma get_update change i : forall t j,
  get (update change i t) j = if Pos.eqb i j then change (get t j) else get t j.
Proof. induction i as [i IH|i IH|]; intros [] []; cbn; rewrite ?IH; reflexivity. Qed.

Section Steps.
Variable ends : list (Q * Q).
Let from := point (map fst ends).
Let to := point (map snd ends).
Definition after (k : Q) := map (fun e => k * (snd e - fst e) + fst e) ends.

Lemma point_after k j : point (after k) j == k * (to j - from j) + from j.
Proof.
  assert (H : forall i, get (fill i (after k)) j ==
    k * (get (fill i (map snd ends)) j - get (fill i (map fst ends)) j)
    + get (fill i (map fst ends)) j).
  { unfold after. clear from to. induction ends as [|e l IH]; intros i; cbn [map fill].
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

Definition recedes (r : row) : bool :=
  Point.test from r &&
  match r with
  | AtMost f _ | Below f _ => Qle_bool (change f) 0
  | AtLeast f _ | Above f _ => Qle_bool 0 (change f)
  | Equals f _ => Qeq_bool (change f) 0
  | Whole i => is_integer (to i - from i)
  end.

Lemma far rows gain height : forallb recedes rows = true -> 0 < gain ->
  exists k, holds (point (after k)) rows /\ height < k * gain.
Proof.
  intros R G. destruct (Exact.archimedes (height / gain)) as [n N].
  exists (inject_Z (Z.of_nat n)). split.
  - assert (0 <= inject_Z (Z.of_nat n)) by (rewrite <- (Zle_Qle 0); lia).
    apply holds_all, Forall_forall. intros r I.
    apply (Exact.each R), andb_prop in I as [M%Point.test_ok C]. fold from in M.
    destruct r; cbn [meets] in *; Exact.facts; try (rewrite written_after; nra).
    eapply integer_eq; [symmetry; apply point_after|].
    apply integer_step; [now eexists | apply is_integer_ok, C | exact M].
  - assert (gain * (height / gain) == height) by (apply Qmult_div_r; lra). nra.
Qed.

Theorem falls rows goal : forallb recedes rows && negb (Qle_bool 0 (change goal)) = true ->
  forall b, some (length ends) (fun vs => let x := point vs in holds x rows /\ written x goal < b).
Proof.
  intros [R G%Exact.below]%andb_prop b.
  destruct (far rows (- change goal) (written from goal - b) R) as [k [H K]]; [lra|].
  replace (length ends) with (length (after k)) by apply map_length.
  apply some_intro. split; [exact H|]. rewrite written_after. lra.
Qed.

Theorem rises rows goal : forallb recedes rows && negb (Qle_bool (change goal) 0) = true ->
  forall b, some (length ends) (fun vs => let x := point vs in holds x rows /\ b < written x goal).
Proof.
  intros [R G%Exact.below]%andb_prop b.
  destruct (far rows (change goal) (b - written from goal) R G) as [k [H K]].
  replace (length ends) with (length (after k)) by apply map_length.
  apply some_intro. split; [exact H|]. rewrite written_after. lra.
Qed.

End Steps.
End Ray.
