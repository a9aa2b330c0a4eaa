(* A paving pairs neighbouring cells. Its box repeats side by side, and each band of boxes lies
   [slant] to the right of the one before. If each copy of the shape holds a pair, Breaker answers
   each cell with its partner. *)
Module Paving.
Import Cells Claiming Motions.

Theorem by_pairs how shape (partner : cell -> cell) : (forall c, partner (partner c) = c) ->
  (forall g, allowed how g = true ->
     exists c, partner c <> c /\ incl [c; partner c] (map (move g) shape)) ->
  loser how shape.
Proof.
  intros Mutual Pair. enough (Blocks : forall maker breaker,
    (forall c, In c maker -> ~ In c breaker /\ (partner c = c \/ In (partner c) breaker)) ->
    blocks (contains how shape) maker breaker) by now apply Blocks.
  cofix Blocks. intros maker breaker Answered. constructor.
  - intros (g & (c & Two & Copy)%Pair & Owned).
    destruct (Answered c), (Answered (partner c)); auto using in_eq, in_cons. tauto.
  - intros x [New Free]. destruct (free_or (x :: maker) breaker (partner x)) as (y & Y & Same).
    exists y. split; [exact Y|]. apply Blocks. clear Blocks. unfold free in *. cbn [In] in *.
    intros c [<-|C]; [|destruct (Answered c C); intuition congruence].
    split; [intuition congruence|].
    destruct (same (partner x) x), (has_spec breaker (partner x)); auto. right. left.
    apply Same. split; [|easy]. intros [|[_ P]%Answered]; [congruence|].
    rewrite Mutual in P. intuition congruence.
Qed.

(* The rows of the box give the step from each cell to its partner, or (0, 0). *)
Record paving := Paving { shape : list cell; slant : Z; rows : list (list cell) }.

Definition add (a b : cell) : cell := (fst a + fst b, snd a + snd b).

Section Box.
Variable how : copies.
Variable p : paving.

Definition width : Z := Z.of_nat (length (hd [] (rows p))).
Definition height : Z := Z.of_nat (length (rows p)).

Definition partner (c : cell) : cell :=
  let column := (fst c - slant p * (snd c / height)) mod width in
  add c (nth (Z.to_nat column) (nth (Z.to_nat (snd c mod height)) (rows p) []) (0, 0)).

Definition box : list cell := rectangle (0, 0) (width - 1, height - 1).

(* Each cell is a cell of the box, shifted by a period. *)
Lemma periodic c : 0 < width -> 0 < height -> exists corner period,
  In corner box /\ c = add corner period /\ forall a,
    partner (add a period) = add (partner a) period.
Proof.
  intros W H. destruct c as [x y]. set (j := y / height). set (u := x - slant p * j).
  exists (u mod width, y mod height), (u / width * width + slant p * j, j * height).
  pose proof (Z.mod_pos_bound u width W). pose proof (Z.mod_pos_bound y height H).
  pose proof (Z.div_mod u width). pose proof (Z.div_mod y height).
  split; [apply in_rectangle; cbn [fst snd]; lia|].
  split; [unfold add; cbn [fst snd]; f_equal; lia|].
  intros [a b]. unfold partner, add. cbn [fst snd]. rewrite Z.div_add, Z.mod_add by lia.
  replace (a + (u / width * width + slant p * j) - slant p * (b / height + j))
    with (a - slant p * (b / height) + u / width * width) by ring.
  rewrite Z.mod_add by lia. f_equal; ring.
Qed.

Definition holds_pair (copy : list cell) : bool :=
  existsb (fun c => negb (equal (partner c) c) && has copy (partner c)) copy.

Definition check : bool :=
  let serves corner :=
    equal (partner (partner corner)) corner &&
    forallb (fun g => holds_pair (map (move g) (shape p))) (turns how corner) in
  (0 <? width) && (0 <? height) && forallb serves box.

Theorem by_paving : check = true -> loser how (shape p).
Proof.
  intros [[W%Z.ltb_lt H%Z.ltb_lt]%andb_prop Box]%andb_prop. apply by_pairs with partner.
  - intros c. destruct (periodic c W H) as (corner & period & I & -> & Shifted).
    apply (Exact.each Box), andb_prop in I as [E _]. rewrite !Shifted.
    now destruct (equal_spec (partner (partner corner)) corner) as [->|].
  - intros [s x y to] G. destruct (periodic to W H) as (corner & period & I & -> & Shifted).
    apply (Exact.each Box), andb_prop in I as [_ Pairs].
    pose proof (Exact.each Pairs (in_turns how s x y corner G)) as Pair.
    apply existsb_exists in Pair as (c & C & [Two P%has_yes]%andb_prop).
    exists (add c period). rewrite Shifted. split.
    + destruct (equal_spec (partner c) c) as [|N]; [easy|]. intros [= X Y]. apply N.
      apply injective_projections; [apply Z.add_cancel_r in X | apply Z.add_cancel_r in Y];
        assumption.
    + rewrite (map_ext _ (fun a => add (move (Motion s x y corner) a) period)), <- map_map
        with (g := fun a => add a period).
      * apply (incl_map (fun a => add a period) (l1 := [c; partner c])). now intros a [<-|[<-|[]]].
      * intros [a b]. destruct s; unfold add; cbn; f_equal; ring.
Qed.

End Box.

Theorem each how all : forallb (check how) all = true -> Forall (loser how) (map shape all).
Proof.
  intros H. apply Forall_map, Forall_forall. intros p P. apply by_paving, (Exact.each H P).
Qed.

End Paving.
