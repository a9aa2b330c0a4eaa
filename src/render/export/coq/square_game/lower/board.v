(* From the real board to a game on tiles. A tile is active while no square meets it. The
   constructor obstructs an active tile by covering it exactly, and the destructor takes the active
   tiles of a block that has no obstructed one. *)
Module Board.
Import Points Tiles.

Definition square_on (t : point) : square := (inject_Z (fst t), inject_Z (snd t)).

Lemma inject_lt i j : (i < j)%Z -> inject_Z i + 1 <= inject_Z j.
Proof. intros H. change 1 with (inject_Z 1). rewrite <- inject_Z_plus, <- Zle_Qle. lia. Qed.

(* The unit intervals from x and from i overlap. *)
Definition near (x : Q) (i : Z) : bool :=
  negb (Qle_bool (inject_Z i + 1) x) && negb (Qle_bool (x + 1) (inject_Z i)).

Lemma near_false x i : near x i = false <-> inject_Z i + 1 <= x \/ x + 1 <= inject_Z i.
Proof. unfold near. now rewrite andb_false_iff, !negb_false_iff, !Qle_bool_iff. Qed.

Lemma near_two x : exists u way,
  forall i, near x i = true -> (i = 2 * u + 1 + 0 \/ i = 2 * u + 1 + sign way)%Z.
Proof.
  assert (Floor : forall i, near x i = true -> (Qfloor x <= i <= Qfloor x + 1)%Z).
  { intros i Near%not_false_iff_true. pose proof (Qfloor_le x). pose proof (Qlt_floor x).
    rewrite near_false in Near. split; apply Z.nlt_ge; intros Far%inject_lt; lra. }
  destruct (Z.Even_or_Odd (Qfloor x)) as [[u E]|[u E]]; [exists u, false|exists u, true];
    intros i Near%Floor; cbn [sign]; lia.
Qed.

Definition met (a : square) : set := fun t => near (fst a) (fst t) && near (snd a) (snd t).

Lemma met_false a t : met a t = false <-> apart (square_on t) a.
Proof. unfold met, apart. rewrite andb_false_iff, !near_false. cbn. tauto. Qed.

Lemma met_block a : exists u d, block (met a) u d.
Proof.
  destruct (near_two (fst a)) as (x & right & X), (near_two (snd a)) as (y & up & Y).
  exists (x, y), (right, up). unfold met. split.
  - intros [i j] [I%X J%Y]%andb_prop. cbn [fst snd] in *.
    destruct I as [-> | ->], J as [-> | ->]; unfold quad; cbn [In]; auto.
  - unfold end_x, end_y, even_tile, middle, beside. cbn [fst snd]. rewrite !andb_true_iff. tauto.
Qed.

Lemma tiles_apart t s : s <> t -> apart (square_on t) (square_on s).
Proof.
  destruct t as [i j], s as [i' j']. rewrite point_eq. intros Differ. unfold apart. cbn.
  assert (i < i' \/ i' < i \/ j < j' \/ j' < j)%Z by lia. intuition auto using inject_lt.
Qed.

Lemma legal_later m n placed a b : legal m n placed b -> apart b a -> legal m n (a :: placed) b.
Proof. unfold legal. intuition. Qed.

Section Game.
Variables m n : Q.

(* The constructor gets k more moves in every position with these active and obstructed tiles. *)
Definition forces k turn (active obstructed : set) : Prop := forall placed,
  (forall t, active t = true -> legal m n placed (square_on t)) ->
  (forall t, obstructed t = true -> In (square_on t) placed) -> at_least m n k turn placed.

Lemma forces_zero turn active obstructed : forces 0 turn active obstructed.
Proof. now intros placed _ _. Qed.

Lemma forces_more {k turn active active' obstructed} :
  subset active active' -> forces k turn active obstructed -> forces k turn active' obstructed.
Proof. intros More F placed Active Obstructed. apply F; auto. Qed.

Lemma obstruct {k active obstructed} t : active t = true ->
  forces k Destructor (minus active (same t)) (plus obstructed (same t)) ->
  forces (S k) Constructor active obstructed.
Proof.
  intros T F placed Active Obstructed. exists (square_on t). split; auto. apply F.
  - intros s [S Other]%minus_iff. apply legal_later; auto. apply tiles_apart.
    now destruct (same_spec t s).
  - intros s [S| ->%same_iff]%orb_prop; cbn; auto.
Qed.

(* The first premise only serves to show that the destructor has a move. *)
Lemma answer {k active obstructed} : forces (S k) Constructor active obstructed ->
  (forall B u d, block B u d -> avoids B obstructed ->
     forces k Constructor (minus active B) obstructed) ->
  forces (S k) Destructor active obstructed.
Proof.
  intros Move F placed Active Obstructed. split.
  { destruct (Move placed Active Obstructed) as (a & L & _). eauto. }
  intros a (_ & _ & _ & _ & Free). rewrite Forall_forall in Free.
  destruct (met_block a) as (u & d & Block). apply (F _ _ _ Block).
  - intros t Met. destruct (obstructed t) eqn:T; auto. rewrite <- Met. apply met_false.
    specialize (Free _ (Obstructed _ T)). unfold apart in *. tauto.
  - intros t [T Apart%met_false]%minus_iff. apply legal_later; auto.
  - intros t T. right. auto.
Qed.

End Game.
End Board.
