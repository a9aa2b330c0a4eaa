(* Tile (i, j) is the square with that corner. It is even if i and j are both odd, odd if both are
   even, and else general. Node (x, y) stands for the even tile (2x + 1, 2y + 1). *)
Module Tiles.
Import Sums Points.
Local Open Scope Z_scope.

(* All values are whole, in a unit of which [half] make half a move. No heat exceeds [hottest]. *)
Class units := { half : Z; hottest : Z; sensible : (0 <? half) && (half <=? hottest) = true }.

Lemma half_range {U : units} : 0 < half <= hottest.
Proof. pose proof sensible. lia. Qed.

(* A value of v moves, rounded up, is at least k. *)
Notation reaches v k := (2 * half * (Z.of_nat k - 1) < v).

(* A diagonal direction: whether it goes right, and whether it goes up. *)
Definition direction := (bool * bool)%type.
Definition sign (b : bool) : Z := if b then 1 else -1.
Definition opposite (d : direction) : direction := (negb (fst d), negb (snd d)).

(* The 2 x 2 tiles at node u in direction d: its even tile, two general ends, and an odd middle. *)
Definition beside (u : point) (i j : Z) : point := (2 * fst u + 1 + i, 2 * snd u + 1 + j).
Definition even_tile u := beside u 0 0.
Definition end_x u (d : direction) := beside u (sign (fst d)) 0.
Definition end_y u (d : direction) := beside u 0 (sign (snd d)).
Definition middle u (d : direction) := beside u (sign (fst d)) (sign (snd d)).
Definition quad u d := [even_tile u; end_x u d; end_y u d; middle u d].

(* The other two neighbours of the middle. *)
Definition wall_x u (d : direction) := beside u (sign (fst d)) (2 * sign (snd d)).
Definition wall_y u (d : direction) := beside u (2 * sign (fst d)) (sign (snd d)).

(* The tile t, moved as far as the nodes are by [add b]. *)
Definition moved (b t : point) : point := (2 * fst b + fst t, 2 * snd b + snd t).

(* Decides a statement on tiles by their coordinates, for each direction. *)
Ltac coordinates :=
  repeat match goal with
  | u : point |- _ => destruct u as [? ?]
  | d : direction |- _ => destruct d as [[|] [|]]
  end;
  unfold quad, even_tile, end_x, end_y, middle, wall_x, wall_y, beside, opposite, add, moved in *;
  cbn [fst snd sign negb In] in *; rewrite ?point_eq in *.
Ltac geometry := coordinates; lia.

Lemma beside_add b u i j : beside (add b u) i j = moved b (beside u i j).
Proof. geometry. Qed.

Lemma same_middle u d v e : middle u d = middle v e ->
  (end_x u d = end_x v e \/ end_x u d = wall_x v e) /\
    (end_y u d = end_y v e \/ end_y u d = wall_y v e).
Proof. geometry. Qed.

Lemma same_ends u d v e : end_x u d = end_x v e -> end_y u d = end_y v e -> u = v /\ d = e.
Proof. intros; split; coordinates; try reflexivity; lia. Qed.

(* A quad has one tile of each parity. *)
Lemma in_quad v i j u d : In (beside v i j) (quad u d) ->
  beside v i j = beside u (only (Z.odd i) (sign (fst d))) (only (Z.odd j) (sign (snd d))).
Proof.
  assert (Odd : forall x x' i i', 2 * x + 1 + i = 2 * x' + 1 + i' -> Z.odd i' = Z.odd i).
  { intros x x' k k' E. replace k' with (k + 2 * (x - x')) by lia. apply Z.odd_add_mul_2. }
  intros [E|[E|[E|[E|[]]]]]; rewrite <- E; apply point_eq in E as [->%Odd ->%Odd];
    now destruct d as [[|] [|]].
Qed.

Lemma quad_even v u d : In (even_tile v) (quad u d) -> v = u.
Proof. intros E%in_quad. cbn [Z.odd only] in E. geometry. Qed.
Lemma quad_middle v e u d : In (middle v e) (quad u d) -> middle v e = middle u d.
Proof. destruct e as [[|] [|]]; apply in_quad. Qed.
Lemma quad_end_x v e u d : In (end_x v e) (quad u d) -> end_x v e = end_x u d.
Proof. destruct e as [[|] ?]; apply in_quad. Qed.
Lemma quad_end_y v e u d : In (end_y v e) (quad u d) -> end_y v e = end_y u d.
Proof. destruct e as [? [|]]; apply in_quad. Qed.

(* All that is used of the tiles B that one square meets: they lie in a quad, and fill it if they
   hold both of its ends. *)
Definition block (B : set) u d : Prop :=
  (forall t, B t = true -> In t (quad u d)) /\
  (B (end_x u d) = true -> B (end_y u d) = true -> B (even_tile u) = true /\ B (middle u d) = true).

Section Prices.
Context {U : units}.
Let positive := half_range.

(* Nothing for an even tile, half a move for an odd one, and a move for a general. *)
Definition price (t : point) : Z :=
  match Z.even (fst t), Z.even (snd t) with
  | false, false => 0 | true, true => half | _, _ => 2 * half
  end.

Lemma price_range t : 0 <= price t <= 2 * half.
Proof. unfold price. do 2 destruct Z.even; lia. Qed.

Lemma price_nonnegative t : 0 <= price t.
Proof. apply price_range. Qed.

Lemma price_beside u i j : price (beside u i j) = price (1 + i, 1 + j).
Proof.
  unfold price, beside. cbn [fst snd].
  now rewrite <- !Z.add_assoc, !(Z.add_comm (2 * _)), !Z.even_add_mul_2.
Qed.

Lemma price_even u : price (even_tile u) = 0.
Proof. apply price_beside. Qed.
Lemma price_end_x u d : price (end_x u d) = 2 * half.
Proof. destruct d as [[|] ?]; apply price_beside. Qed.
Lemma price_end_y u d : price (end_y u d) = 2 * half.
Proof. destruct d as [? [|]]; apply price_beside. Qed.
Lemma price_middle u d : price (middle u d) = half.
Proof. destruct d as [[|] [|]]; apply price_beside. Qed.

End Prices.
#[export] Hint Rewrite @price_even @price_end_x @price_end_y @price_middle : price.

Lemma weigh_block {l B u d} weight active : NoDup l -> (forall t, 0 <= weight t) ->
  weight (even_tile u) = 0 -> block B u d ->
  let loss t := only (active t && B t) (weight t) in
  weigh l weight active <=
    weigh l weight (minus active B) + loss (end_x u d) + loss (end_y u d) + loss (middle u d).
Proof.
  intros Once Positive Free [Within _]. cbv beta zeta.
  rewrite (weigh_minus weight active B (quad u d) Once); auto.
  unfold weigh at 2, quad. cbn [sum]. rewrite Free.
  destruct (active (even_tile u) && _); cbn [only]; lia.
Qed.

End Tiles.
