(* Each listed shape, with one more cell, is listed again or contains a loser. So the list misses
   no polyomino that is not a loser. *)
Module Census.
Import Cells Motions.

Lemma larger_loses small large :
  contains Turned small large -> loser Turned small -> loser Turned large.
Proof.
  intros Part. unfold loser. generalize (@nil cell) at 1 3. generalize (@nil cell).
  cofix Blocks. intros breaker maker [Safe Answers]. constructor.
  - intros (g & G & I). apply Safe. eauto using contains_more, contains_moved.
  - intros x X. destruct (Answers x X) as (y & Y & B). exists y. split; [exact Y|].
    now apply Blocks.
Qed.

Lemma moved_neighbour g c a : In (move g a) (neighbours (move g c)) -> In a (neighbours c).
Proof.
  destruct g as [[] [] [] [u v]], c, a; cbn;
    intros [E|[E|[E|[E|[]]]]]; injection E as X Y; rewrite !pair_equal_spec; lia.
Qed.

Definition is_congruent (shape other : list cell) : bool :=
  let fits g := match without (map (move g) other) shape with Some [] => true | _ => false end in
  if (length shape =? length other)%nat
    then existsb fits (candidates Turned other shape) else false.

Section Lists.
Variables listed losers : list (list cell).

Definition settled (shape : list cell) : Prop :=
  (exists small, In small losers /\ contains Turned small shape) \/
  exists other, In other listed /\ congruent shape other.

Definition is_settled (shape : list cell) : bool :=
  if existsb (is_congruent shape) listed then true
  else if find (fun small => has_copy Turned small shape) losers then true else false.

Lemma settled_copy g shape copy :
  is_settled shape = true -> Permutation copy (map (move g) shape) -> settled copy.
Proof.
  unfold is_settled. intros S Copy. destruct (existsb _ listed) eqn:E; [right|left].
  - apply existsb_exists in E as (other & O & C). exists other. split; [exact O|].
    unfold is_congruent in C. destruct (_ =? _)%nat; [|easy].
    apply existsb_exists in C as (h & _ & W).
    destruct (without _ _) as [[|]|] eqn:Rest; try easy. apply without_spec in Rest.
    destruct (composed Turned g h) as (k & _ & K); trivial. exists k.
    now rewrite Copy, Rest, app_nil_r, map_map, (map_ext _ _ K).
  - destruct (find _ losers) as [small|] eqn:F; [|easy].
    apply find_some in F as [L C%has_copy_spec].
    exists small. split; [exact L|]. apply (contains_moved _ g) in C; [|easy].
    apply (contains_more _ _ _ _ C). intros c. now apply Permutation_in.
Qed.

Definition check (most : nat) : bool :=
  let grows shape :=
    if (most <=? length shape)%nat then true
    else forallb (fun c => if has shape c then true else is_settled (c :: shape))
           (flat_map neighbours shape) in
  is_settled [(0, 0)] && forallb grows listed.

Theorem complete most : Forall (loser Turned) losers -> check most = true ->
  forall shape, polyomino shape -> (length shape <= most)%nat ->
  loser Turned shape \/ exists other, In other listed /\ congruent shape other.
Proof.
  intros Losers [One Grows]%andb_prop shape P Size. rewrite Forall_forall in Losers.
  enough (settled shape) as [(small & L & C)|]; eauto using larger_loses.
  induction P as [[x y]|shape c new _ IH C Near New].
  - now apply (settled_copy (Motion false false false (x, y)) _ _ One).
  - cbn [length] in Size. destruct IH as [(small & L & Part)|(other & O & g & Copy)]; [lia| |].
    { left. eauto using contains_more, incl_tl, incl_refl. }
    apply (Exact.each Grows) in O. rewrite (Permutation_length Copy), map_length in Size.
    destruct (Nat.leb_spec most (length other)); [lia|]. destruct (inverse g) as [h Inverse].
    rewrite Copy in C, New. apply in_map_iff in C as (a & <- & A).
    rewrite <- (proj2 (Inverse new)) in Near, New |- *. apply moved_neighbour in Near.
    assert (I : In (move h new) (flat_map neighbours other)) by (apply in_flat_map; eauto).
    apply (Exact.each O) in I.
    destruct (has_spec other (move h new)); [now destruct New; apply in_map|].
    apply (settled_copy g _ _ I). now constructor.
Qed.

End Lists.
End Census.
