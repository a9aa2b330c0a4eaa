(* The targets. On a side of length 2k lie k unit intervals, with k + 1 equal gaps that are each
   shorter than 1. The targets are the products of these intervals. *)
Module Targets.
Import Squares Lemmas.

(* On a side of this length, interval i starts at [start i], and those below [count] are used. *)
Record axis (side : Q) := {
  count : nat;
  start : nat -> Q;
  gap : forall i, start i + 1 < start (S i) < start i + 2;
  within : forall i, (i < count)%nat -> 0 <= start i /\ start i + 1 <= side;
  unavoidable : forall x, 0 <= x -> x + 1 <= side ->
    exists i, (i < count)%nat /\ x < start i + 1 /\ start i < x + 1 }.
Arguments count {side}.
Arguments start {side}.
Arguments gap {side}.
Arguments within {side}.
Arguments unavoidable {side}.

Lemma even_axis side k : side == 2 * whole k -> exists X : axis side, count X = k.
Proof.
  intros Side. pose proof Whole.zero as Zero. destruct k as [|k].
  { unshelve eexists {| count := 0; start i := (3 # 2) * whole i |}; cbn beta; auto.
    - intros i. rewrite Whole.successor. lra.
    - lia.
    - intros x Low High. exfalso. lra. }
  rewrite Whole.successor in Side. pose proof (Whole.nonnegative k) as K.
  assert (exists g, g * (whole k + 2) == whole k + 1) as [g Gap].
  { exists ((whole k + 1) / (whole k + 2)). field. lra. }
  assert (Short : 0 < g < 1) by nra.
  unshelve eexists {| count := S k; start i := g + whole i * (1 + g) |}; cbn beta; auto.
  - intros i. rewrite Whole.successor. lra.
  - intros i I. pose proof (Whole.nonnegative i). pose proof (Whole.monotone i k ltac:(lia)). nra.
  - intros x Low High. assert (Last : x < g + whole k * (1 + g) + 1) by lra.
    clear High Gap Side K. induction k as [|k IH].
    + exists 0%nat. split; auto. rewrite Zero in *. lra.
    + destruct (Qlt_le_dec x (g + whole k * (1 + g) + 1)) as [(i & ? & ?)%IH|]; [exists i; auto|].
      exists (S k). split; auto. rewrite Whole.successor in *. lra.
Qed.

Section Axis.
Context {side : Q} (X : axis side).

Lemma in_order i j : (i < j)%nat -> start X i + 1 < start X j.
Proof. induction 1 as [|j]; [apply gap|]. pose proof (gap X j). lra. Qed.

(* A move meets no intervals but two adjacent ones. *)
Lemma two_adjacent x : 0 <= x -> x + 1 <= side ->
  exists i, forall j, x < start X j + 1 -> start X j < x + 1 -> j = i \/ j = S i.
Proof.
  assert (Near : forall i j, x < start X i + 1 -> start X j < x + 1 -> (j <= S i)%nat).
  { intros i j I J. apply Nat.nlt_ge. intros Far%in_order. pose proof (gap X i). lra. }
  intros Low High. destruct (unavoidable X x Low High) as (i & _ & I & I').
  destruct (Qlt_le_dec (start X (S i)) (x + 1)) as [Next|Next]; [exists i|exists (pred i)];
    intros j J J'; pose proof (Near i j I J'); pose proof (Near j i J I').
  - pose proof (Near j _ J Next). lia.
  - assert (j <> S i) by (intros ->; lra). lia.
Qed.
End Axis.

Definition index := (nat * nat)%type.

Definition index_dec (t u : index) : {t = u} + {t <> u}.
Proof. repeat decide equality. Defined.

Section Board.
Context {m n : Q} (X : axis m) (Y : axis n).

Definition target (t : index) : square := (start X (fst t), start Y (snd t)).
Definition used (t : index) : Prop := (fst t < count X /\ snd t < count Y)%nat.

(* The square a meets the target t. *)
Definition touches (a : square) (t : index) : Prop := used t /\ meet a (target t).

Lemma target_on_board t : used t -> on_board m n (target t).
Proof. intros [I%within J%within]. unfold on_board. cbn. tauto. Qed.

Lemma targets_apart t u : t <> u -> apart (target t) (target u).
Proof.
  destruct t as [i j], u as [i' j']. unfold index. rewrite pair_equal_spec. intros Differ.
  assert (i < i' \/ i' < i \/ j < j' \/ j' < j)%nat
    as [H%(in_order X)|[H%(in_order X)|[H%(in_order Y)|H%(in_order Y)]]] by lia;
    unfold apart; cbn; lra.
Qed.

Lemma adjacent_across i j : adjacent (target (i, j)) (target (S i, j)).
Proof. pose proof (gap X i). unfold adjacent. cbn. tauto. Qed.

Lemma adjacent_upright i j : adjacent (flip (target (i, j))) (flip (target (i, S j))).
Proof. pose proof (gap Y j). unfold adjacent. cbn. tauto. Qed.

Lemma touches_some {placed a} : legal m n placed a -> exists t, touches a t.
Proof.
  intros (Left & Right & Bottom & Top & _).
  destruct (unavoidable X _ Left Right) as [i I], (unavoidable Y _ Bottom Top) as [j J].
  exists (i, j). unfold touches, used, meet. cbn. tauto.
Qed.

Lemma touches_block {placed a} : legal m n placed a ->
  exists i j, forall t, touches a t -> In t [(i, j); (S i, j); (i, S j); (S i, S j)].
Proof.
  intros (Left & Right & Bottom & Top & _).
  destruct (two_adjacent X _ Left Right) as [i I], (two_adjacent Y _ Bottom Top) as [j J].
  exists i, j. intros [i' j'] (_ & ? & ? & ? & ?). destruct (I i'), (J j'); subst; cbn; auto.
Qed.

(* A square that meets two diagonal targets meets the other two. *)
Lemma touches_corner {a i j i' j'} : touches a (i, j) -> touches a (i', j') -> touches a (i, j').
Proof. unfold touches, used, meet. cbn. tauto. Qed.

End Board.
End Targets.
