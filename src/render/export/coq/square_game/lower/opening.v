(* The opening. While a node is free, the constructor obstructs the partner of the one just lost, or
   else any. A block at a free node loses that node, and any other block is put off. *)
Module Opening.
Import Sums Points Tiles Board Middle Plans Losses.
Local Open Scope Z_scope.

Definition update {A} (f : point -> A) u x : point -> A := fun v => if same v u then x else f v.

Section Board.
Context {U : units} {Plan : plan} (m n : Q) (width height budget : Z).
Let positive := half_range.
Let board := grid width height.
Hypothesis mutual : forall u, partner (partner u) = u.

(* What holds throughout. The tiles that the blocks in [put_off] took do not yet count as gone. *)
Record position (loss : losses) (free : set) put_off (active obstructed : set) : Prop := {
  on_board : forall u, is_lost loss u = true -> In u board;
  respects : respects_pairs (is_lost loss);
  free_nodes : forall u, free u = true ->
    In u board /\ is_lost loss u = false /\ active (even_tile u) = true;
  other_nodes : forall u, In u board -> free u = false -> is_lost loss u = false ->
    obstructed (even_tile u) = true;
  still_active : subset (after put_off (remaining width height loss)) active;
  blocks : forall B, In B put_off ->
    (exists u d, block B u d) /\ avoids B obstructed /\ avoids B active }.

(* A free node whose partner is lost must be obstructed at once. *)
Definition urgent (loss : losses) (free : set) u : Prop :=
  free u = true /\ is_lost loss (partner u) = true.

Definition in_time turn loss free : Prop :=
  match turn with
  | Constructor => forall u v, urgent loss free u -> urgent loss free v -> u = v
  | Destructor => forall u, ~ urgent loss free u
  end.

(* The heat changes hands with every move of the opening, and these costs allow for that. *)
Definition node_cost (loss : losses) (free : set) u : Z :=
  only (is_lost loss u) (2 * hottest) + only (free u) (hottest - 2 * half).

(* How many more moves the constructor can count on. Each move of the opening uses up one. *)
Definition value turn loss free (put_off : list set) : Z :=
  budget - sum (node_cost loss free) board - handicap turn
  - (2 * half + hottest) * Z.of_nat (length put_off).

Lemma after_obstruction {loss free put_off active obstructed u} :
  position loss free put_off active obstructed -> free u = true ->
  let free' := update free u false in
  position loss free' put_off (minus active (same (even_tile u)))
    (plus obstructed (same (even_tile u))) /\
  value Destructor loss free' put_off = value Constructor loss free put_off - 2 * half.
Proof.
  intros [OnBoard Respects Free Others Active Blocks] F. destruct (Free u F) as (I & _ & A).
  split; [split; auto|].
  - intros v. unfold update. destruct (same_spec v u) as [|Other]; [easy|]. intros (? & ? & ?)%Free.
    repeat split; auto. apply minus_iff. split; auto. apply not_true_iff_false. intros E%same_iff.
    apply Other. clear - E. geometry.
  - intros v. unfold update, plus.
    destruct (same_spec v u) as [->|]; intros; [rewrite same_refl|rewrite Others]; auto with bool.
  - intros t T. apply minus_iff. split; auto. destruct (same_spec (even_tile u) t) as [<-|]; auto.
    apply after_iff in T as [(_ & T & _)%remaining_iff _]; auto. now rewrite price_even in T.
  - intros B (Block & Avoids & Taken)%Blocks.
    repeat split; auto; intros t T; unfold plus, minus; [|now rewrite Taken].
    rewrite Avoids by auto. apply Taken in T. destruct (same_spec (even_tile u) t); auto.
    congruence.
  - unfold value. rewrite (sum_update (node_cost loss free) _ u _ (NoDup_grid _ _) I);
      unfold node_cost, update.
    + rewrite same_refl, F. cbn [only handicap]. fold board. lia.
    + intros v Other. now destruct (same_spec v u).
Qed.

Lemma spares_node {B u d v} : block B u d -> v <> u -> B (even_tile v) = false.
Proof. intros [Within _] Other. apply not_true_iff_false. now intros E%Within%quad_even. Qed.

Lemma avoids_minus B active B' : avoids B active -> avoids B (minus active B').
Proof. intros Avoids t T. unfold minus. now rewrite Avoids. Qed.

Lemma after_loss {loss free put_off active obstructed B u d} :
  position loss free put_off active obstructed -> in_time Destructor loss free ->
  block B u d -> free u = true ->
  let loss' := update loss u (Some (opposite d)) in
  let free' := update free u false in
  position loss' free' put_off (minus active B) obstructed /\ in_time Constructor loss' free' /\
  value Constructor loss' free' put_off = value Destructor loss free put_off - 2 * half.
Proof.
  intros [OnBoard Respects Free Others Active Blocks] Calm Block F loss' free'.
  destruct (Free u F) as (I & Kept & _).
  assert (Lost : forall v, is_lost loss' v = same v u || is_lost loss v).
  { intros v. unfold is_lost, loss', update. now destruct (same v u). }
  assert (OnBoard' : forall v, is_lost loss' v = true -> In v board).
  { intros v. rewrite Lost. destruct (same_spec v u) as [->|]; auto. }
  split; [split; auto|split].
  - intros v. rewrite !Lost.
    destruct (same_spec v u) as [Here|], (same_spec (partner v) u) as [E|]; [congruence| | |auto];
      intros V V'; destruct (Calm u); split; auto; [now rewrite <- Here|now rewrite <- E, mutual].
  - intros v. rewrite Lost. unfold free', update. destruct (same_spec v u); [easy|].
    intros (? & ? & ?)%Free. repeat split; auto. apply minus_iff. eauto using spares_node.
  - intros v. rewrite Lost. unfold free', update. destruct (same_spec v u); [easy|auto].
  - intros t [(Tile & Price & Left)%remaining_iff Spared]%after_iff; auto. apply minus_iff. split.
    + apply Active, after_iff. split; auto. apply remaining_iff; auto. repeat split; auto. intros v.
      specialize (Left v). unfold granted, loss', update, is_lost in *.
      revert Left. destruct (same_spec v u) as [->|]; auto. now destruct (loss u).
    + apply not_true_iff_false. intros Quad%Block. apply (Left u). unfold granted, loss', update.
      rewrite same_refl. now destruct d as [[|] [|]].
  - intros B' (? & ? & ?)%Blocks. auto using avoids_minus.
  - assert (Only : forall v, urgent loss' free' v -> v = partner u).
    { intros v. unfold urgent, free', update. rewrite Lost. destruct (same_spec v u); [easy|].
      destruct (same_spec (partner v) u) as [<-|]; [now rewrite mutual|]. intros V.
      now destruct (Calm v). }
    now intros v w ->%Only ->%Only.
  - unfold value. rewrite (sum_update (node_cost loss free) _ u _ (NoDup_grid _ _) I).
    + unfold node_cost at 2 3, free', update. rewrite Lost, same_refl, F, Kept.
      cbn [only handicap orb].
      fold board. lia.
    + intros v Other. unfold node_cost, free', update. rewrite Lost. now destruct (same_spec v u).
Qed.

Lemma after_other_block {loss free put_off active obstructed B u d} :
  position loss free put_off active obstructed -> block B u d -> avoids B obstructed ->
    free u = false ->
  position loss free (B :: put_off) (minus active B) obstructed.
Proof.
  intros [OnBoard Respects Free Others Active Blocks] Block Avoids F. split; auto.
  - intros v V. destruct (Free v V) as (? & ? & ?). repeat split; auto. apply minus_iff.
    split; auto.
    apply (spares_node Block). congruence.
  - intros t [T Spared]%minus_iff. apply minus_iff. auto.
  - intros B' [<-|(? & ? & ?)%Blocks]; auto using avoids_minus. repeat split; eauto.
    intros t T. unfold minus. rewrite T. apply andb_false_r.
Qed.

(* The constructor gets the value once no node is free. *)
Definition good_ending : Prop := forall k turn loss put_off active obstructed free,
  position loss free put_off active obstructed -> (forall u, In u board -> free u = false) ->
  reaches (value turn loss free put_off) k -> forces m n k turn active obstructed.

Theorem opening : good_ending -> forall k turn loss free put_off active obstructed,
  position loss free put_off active obstructed -> in_time turn loss free ->
  reaches (value turn loss free put_off) k -> forces m n k turn active obstructed.
Proof.
  intros Ending. induction k as [|k IH]; [auto using forces_zero|].
  intros turn loss free put_off active obstructed Position.
  assert (First : in_time Constructor loss free ->
    reaches (value Constructor loss free put_off) (S k) ->
    forces m n (S k) Constructor active obstructed).
  { intros One Enough. destruct (search free board) as [(u0 & _ & Some)|None];
      [|eapply Ending; eauto].
    assert (exists u, free u = true /\ forall v, urgent loss free v -> v = u) as (u & F & Only).
    { destruct (search (fun u => free u && is_lost loss (partner u)) board)
        as [(u & _ & Urgent%andb_prop)|Calm].
      - exists u. split; [easy|]. intros v V. now apply One.
      - exists u0. split; auto. intros v [V Lost]. specialize (Calm v). rewrite V, Lost in Calm.
        discriminate Calm. now apply (free_nodes _ _ _ _ _ Position). }
    destruct (after_obstruction Position F) as [Position' Value].
    apply (obstruct _ _ (even_tile u)); [now apply (free_nodes _ _ _ _ _ Position)|].
    apply (IH _ _ _ _ _ _ Position'); [|lia].
    intros v. unfold urgent, update. destruct (same_spec v u); [easy|]. now intros V%Only. }
  destruct turn; auto. intros Calm Enough.
  assert (Calm' : in_time Constructor loss free) by now intros u v Urgent%Calm.
  apply answer; [apply (First Calm'); unfold value, handicap in *; lia|].
  intros B u d Block Avoids. destruct (free u) eqn:F.
  - destruct (after_loss Position Calm Block F) as (Position' & One & Value).
    apply (IH _ _ _ _ _ _ Position' One). lia.
  - apply (IH Constructor _ _ _ _ _ (after_other_block Position Block Avoids F) Calm').
    unfold value, handicap in *. cbn [length]. lia.
Qed.

End Board.
End Opening.
