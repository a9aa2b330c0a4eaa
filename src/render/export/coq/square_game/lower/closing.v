(* The last phase: the destructor can no longer take two generals at once. The constructor gets the
   price of the active tiles, and a whole move for each lone one, which is odd and has no active
   neighbour. He obstructs the other odd tiles first. *)
Module Closing.
Import Sums Points Tiles Board.
Local Open Scope Z_scope.

Section Phase.
Context {U : units} (m n : Q) (tiles : list point) (lone active0 obstructed0 : set).
Let positive := half_range.
Hypothesis once : NoDup tiles.
Hypothesis in_tiles : forall t, active0 t = true -> In t tiles.
Hypothesis lone_odd : forall t, lone t = true -> price t = half.
Hypothesis lone_alone : forall u d, lone (middle u d) = true ->
  active0 (end_x u d) = false /\ active0 (end_y u d) = false.
Hypothesis no_threat : forall u d, active0 (end_x u d) = true -> active0 (end_y u d) = true ->
  obstructed0 (even_tile u) = false -> obstructed0 (middle u d) = false -> False.

Definition worth (t : point) : Z := price t + only (lone t) half.
Notation value := (weigh tiles worth).

Lemma worth_range t : 0 <= worth t <= 2 * half.
Proof.
  unfold worth. pose proof (price_range t). specialize (lone_odd t).
  destruct (lone t); cbn [only]; intuition lia.
Qed.

Lemma worth_price t : price t <> half -> worth t = price t.
Proof. unfold worth. specialize (lone_odd t). destruct (lone t); cbn [only]; intuition lia. Qed.

(* What a block may take beyond one move: half of one, and nothing once no tile is worth a half. *)
Definition heat (active : set) (h : Z) : Prop :=
  h = half \/ h = 0 /\ forall t, active t = true -> worth t <> half.

Lemma block_takes {active obstructed h B u d} :
  subset active active0 -> subset obstructed0 obstructed -> heat active h ->
  block B u d -> avoids B obstructed -> value active <= value (minus active B) + 2 * half + h.
Proof.
  intros Active Obstructed Heat Block Avoids.
  assert (Even : worth (even_tile u) = 0) by (rewrite worth_price; rewrite price_even; lia).
  pose proof (weigh_block worth active once (fun t => proj1 (worth_range t)) Even Block) as Loss.
  cbv beta zeta in Loss.
  rewrite (worth_price (end_x u d)), (worth_price (end_y u d)) in Loss
    by (autorewrite with price; lia).
  assert (Middle : worth (middle u d) = half + only (lone (middle u d)) half).
  { unfold worth. now rewrite price_middle. }
  autorewrite with price in Loss. destruct (lone (middle u d)) eqn:Lone; cbn [only] in Middle.
  - apply lone_alone in Lone as [X Y].
    rewrite (subset_false _ _ _ Active X), (subset_false _ _ _ Active Y) in Loss.
    destruct (active (middle u d) && _), Heat; cbn [only andb] in Loss; lia.
  - assert (Odd : only (active (middle u d) && B (middle u d)) (worth (middle u d)) <= h).
    { destruct Heat as [|[? None]]; [|specialize (None (middle u d))];
        destruct (active (middle u d)), (B (middle u d)); cbn [only andb]; intuition lia. }
    destruct (active (end_x u d) && _) eqn:X, (active (end_y u d) && _) eqn:Y;
      cbn [only] in Loss; try lia.
    apply andb_prop in X as [X BX], Y as [Y BY]. destruct (proj2 Block BX BY).
    destruct (no_threat u d); eauto using subset_false.
Qed.

Lemma best_tile active : subset active active0 -> 0 < value active ->
  exists t h, active t = true /\ heat (minus active (same t)) h /\ worth t + h <= 2 * half.
Proof.
  intros Active Some.
  destruct (search (fun t => active t && (worth t =? half)) tiles)
    as [(t & _ & [T ?]%andb_prop)|NoHalf].
  { exists t, half. unfold heat. repeat split; auto. lia. }
  destruct (search active tiles) as [(t & _ & T)|None].
  - exists t, 0. pose proof (worth_range t). repeat split; auto; [right|lia]. split; auto.
    intros s [S _]%minus_iff. specialize (NoHalf s (in_tiles _ (Active _ S))). rewrite S in NoHalf.
    now apply Z.eqb_neq.
  - unfold weigh in Some. rewrite sum_zero in Some; [lia|]. now intros t ->%None.
Qed.

Theorem closing k : forall active obstructed,
  subset active active0 -> subset obstructed0 obstructed ->
  (reaches (value active) k -> forces m n k Constructor active obstructed) /\
  (forall h, heat active h -> reaches (value active - h) k ->
    forces m n k Destructor active obstructed).
Proof.
  induction k as [|k IH]; intros active obstructed Active Obstructed; [auto using forces_zero|].
  assert (First : reaches (value active) (S k) -> forces m n (S k) Constructor active obstructed).
  { intros Enough. destruct (best_tile active Active) as (t & h & T & Heat & Cost); [nia|].
    pose proof (weigh_minus_one worth active t once (fun t => proj1 (worth_range t))).
    apply (obstruct _ _ t T). apply IH with h; auto. lia. }
  split; auto. intros h Heat Enough. apply answer; [apply First; destruct Heat; lia|].
  intros B u d Block Avoids. apply IH; auto.
  pose proof (block_takes Active Obstructed Heat Block Avoids). lia.
Qed.

End Phase.
End Closing.
