(* An affine map from triangles to squares. Adding 2 to a coordinate changes the parity of neither,
   so four triangles stand for all. *)
Module King.
Import Cells.

Definition add (a b : cell) : cell := (fst a + fst b, snd a + snd b).

Lemma corners_shifted c i j :
  corners (add c (2 * i, 2 * j)) = map (fun a => add a (2 * i, 2 * j)) (corners c).
Proof.
  destruct c as [x y]. unfold corners, is_even, add. cbn [fst snd].
  replace (x + 2 * i + (y + 2 * j)) with (x + y + 2 * (i + j)) by ring. rewrite Z.even_add_mul_2.
  destruct (Z.even (x + y)); cbn [map fst snd]; repeat (f_equal; try ring).
Qed.

Lemma corner_near c a : In a (corners c) -> -1 <= fst a - fst c <= 1 /\ 0 <= snd a - snd c <= 1.
Proof.
  destruct c as [x y]. unfold corners.
  destruct (is_even _); intros [<-|[<-|[<-|[]]]]; cbn [fst snd]; lia.
Qed.

Section Map.
Variables even odd : list cell.
Variables origin across up : cell.

Definition square (c : cell) : cell :=
  (fst origin + fst c * fst across + snd c * fst up,
    snd origin + fst c * snd across + snd c * snd up).

Definition follows (from to : cell) : bool :=
  let a := square from in let b := square to in
  equal from to || negb (existsb (has (corners to)) (corners from)) ||
  has (if is_even a then even else odd) (fst b - fst a, snd b - snd a).

Definition check : bool :=
  negb (fst across * snd up =? snd across * fst up) &&
  forallb (fun from => forallb (follows from) (rectangle (-2, -1) (3, 2))) (rectangle (0, 0) (1,
    1)).

Theorem copied : check = true -> copies_king even odd.
Proof.
  intros [Regular%negb_true_iff%Z.eqb_neq Period]%andb_prop. exists square. split.
  { intros [x y] [u v] [= X Y].
    assert (A : (x - u) * fst across + (y - v) * fst up = 0) by lia.
    assert (B : (x - u) * snd across + (y - v) * snd up = 0) by lia.
    f_equal; apply (Z.mul_reg_r _ _ (fst across * snd up - snd across * fst up)); try lia.
    - apply (f_equal (Z.mul (snd up))) in A. apply (f_equal (Z.mul (fst up))) in B. lia.
    - apply (f_equal (Z.mul (snd across))) in A. apply (f_equal (Z.mul (fst across))) in B. lia. }
  intros from to. assert (exists i j a b, In a (rectangle (0, 0) (1, 1)) /\ 0 <= fst a <= 1 /\
    0 <= snd a <= 1 /\ from = add a (2 * i, 2 * j) /\ to = add b (2 * i, 2 * j))
    as (i & j & a & b & A & X & Y & -> & ->).
  { destruct from as [x y], to as [u v].
    exists (x / 2), (y / 2), (x mod 2, y mod 2), (u - 2 * (x / 2), v - 2 * (y / 2)).
    pose proof (Z.mod_pos_bound x 2). pose proof (Z.mod_pos_bound y 2).
    pose proof (Z.div_mod x 2). pose proof (Z.div_mod y 2). unfold add. cbn [fst snd].
    split; [apply in_rectangle; cbn [fst snd]|repeat split; f_equal]; lia. }
  unfold king_move. rewrite !corners_shifted.
  intros (Other & corner & (c & <- & C)%in_map_iff & (d & Same & D)%in_map_iff).
  assert (d = c) as -> by (destruct c, d; unfold add in Same; cbn [fst snd] in Same;
    apply pair_equal_spec in Same; f_equal; lia).
  assert (B : In b (rectangle (-2, -1) (3, 2))).
  { apply corner_near in C, D. apply in_rectangle; cbn [fst snd]; lia. }
  pose proof (Exact.each (Exact.each Period A) B) as F. unfold follows in F.
  destruct (equal_spec a b) as [->|_]; [easy|].
  rewrite (proj2 (existsb_exists _ _)) in F by eauto using has_in. apply has_yes in F.
  unfold angel_move. replace (is_even (square (add a _))) with (is_even (square a)).
  - refine (eq_ind _ (fun offset => In offset _) F _ _). unfold square, add. cbn [fst snd].
    f_equal; ring.
  - unfold is_even, square, add. cbn [fst snd].
    rewrite <- (Z.even_add_mul_2 _ (i * (fst across + snd across) + j * (fst up + snd up))).
    f_equal. ring.
Qed.

End Map.
End King.
