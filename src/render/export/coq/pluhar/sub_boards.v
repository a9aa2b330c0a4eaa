(* Pluhár's theorem. Each translate belongs to one sub-board, and each sub-board gets an answer to
   one of any 9 cells of Maker's. So Beck's weights at bias (9, 1) keep him from all of them. *)
Module SubBoards.
Import Cells Claiming Schedule.
Section Shapes.
Variable shapes : list (list cell).
Variable side : Z.
Variable r : Q.

Definition block_of (c : cell) : cell := (fst c / side, snd c / side).

Definition offsets (board : cell) : list cell :=
  shifted (side * fst board, side * snd board) (rectangle (0, 0) (side - 1, side - 1)).

Definition copies (board : cell) : list (list cell) :=
  flat_map (fun offset => map (shifted offset) shapes) (offsets board).

Notation sum := (Weights.sum has r).
Notation safe board := (Weights.safe has r (concat (copies board)) (copies board)).
Notation open board := (Weights.open (concat (copies board))).

(* The margin that allows Maker [n] more cells. *)
Fixpoint margin (n : nat) : Q := match n with O => 0%Q | S n => (r - 1 + r * margin n)%Q end.

Definition fits (c : cell) : bool :=
  (0 <=? fst c) && (fst c <=? side) && (0 <=? snd c) && (snd c <=? side).

Definition check : bool :=
  (0 <? side) && forallb (forallb fits) shapes && forallb (Weights.distinct has) shapes &&
  Qle_bool 1 r && Qle_bool (margin 9) 1 &&
  negb (Qle_bool 1 (2 * inject_Z (side * side) * sum [] [] shapes)).

Section Proof.
Hypothesis Side : 0 < side.
Hypothesis Fit : forallb (forallb fits) shapes = true.
Hypothesis Distinct : forallb (Weights.distinct has) shapes = true.
Hypothesis R : (1 <= r)%Q.
Hypothesis Nine : (margin 9 <= 1)%Q.

Lemma margin_rises m n : (m <= n)%nat -> (0 <= margin m <= margin n)%Q.
Proof.
  assert (Sign : forall k, (0 <= margin k)%Q) by (induction k; cbn [margin]; nra).
  induction 1 as [|n]; [specialize (Sign m); lra|]. cbn [margin]. nra.
Qed.

Lemma copies_distinct board A : In A (copies board) -> NoDup A.
Proof.
  intros ([u v] & _ & (shape & <- & S)%in_map_iff)%in_flat_map.
  apply (NoDup_map_inv (fun c => (fst c - u, snd c - v))). unfold shifted.
  rewrite map_map, (map_ext _ (fun c => c)), map_id;
    [now apply (Weights.all_distinct _ has_spec shapes)|].
  intros [x y]. cbn. f_equal; ring.
Qed.

Lemma belongs shape offset :
  In shape shapes -> In (shifted offset shape) (copies (block_of offset)).
Proof.
  intros S. apply in_flat_map. exists offset. split; [|now apply in_map]. destruct offset as [u v].
  apply in_map_iff. exists (u mod side, v mod side). cbn [block_of fst snd].
  pose proof (Z.mod_pos_bound u side Side). pose proof (Z.mod_pos_bound v side Side).
  split; [f_equal; rewrite Z.mod_eq by lia; ring | apply in_rectangle; cbn [fst snd]; lia].
Qed.

Lemma holds_cell board c : In c (concat (copies board)) -> In board (holding (block_of c)).
Proof.
  assert (Two :
    forall i z, side * i <= z < side * i + 2 * side -> z / side = i \/ z / side - 1 = i).
  { intros i z Z. assert (i <= z / side) by (apply Z.div_le_lower_bound; lia).
    assert (z / side < i + 2) by (apply Z.div_lt_upper_bound; lia). lia. }
  intros (A & (offset & O & (shape & <- & S)%in_map_iff)%in_flat_map & C)%in_concat.
  apply in_map_iff in O as ([u v] & <- & [U%in_span V%in_span]%in_prod_iff), C as (a & <- & A).
  apply (Exact.each (Exact.each Fit S)) in A. unfold fits in A. destruct board as [i j].
  cbn [block_of holding fst snd In] in *.
  rewrite !pair_equal_spec. lapply (Two i (fst a + (u + side * i))); [|lia].
  lapply (Two j (snd a + (v + side * j))); [tauto|lia].
Qed.

Lemma at_the_start board :
  (sum [] [] (copies board) == inject_Z (side * side) * sum [] [] shapes)%Q.
Proof.
  replace (side * side) with (Z.of_nat (length (offsets board))).
  2: { unfold offsets, shifted, rectangle, span. rewrite map_length, prod_length, !map_length.
       rewrite !seq_length. cbn [fst snd]. nia. }
  unfold copies. induction (offsets board) as [|offset l IH]; [cbn; ring|]. cbn [flat_map length].
  rewrite Exact.successor, Qmult_plus_distr_l, <- IH.
  generalize (flat_map (fun o => map (shifted o) shapes) l).
  intros rest. clear. induction shapes as [|A family IH]; cbn [map app Weights.sum]; [ring|].
  rewrite !Exact.add_eq, IH.
  replace (Weights.weight has r [] [] (shifted offset A)) with (Weights.weight has r [] [] A);
    [ring|].
  induction A as [|c A IHA]; cbn; [|rewrite IHA]; reflexivity.
Qed.

Lemma maker_elsewhere board m b c x : ~ In x m -> ~ In x (concat (copies board)) ->
  safe board m b c -> safe board (x :: m) b c.
Proof.
  intros New Out (w & W & S & F).
  assert (Same :
    forall family, incl family (copies board) -> (sum (x :: m) b family == sum m b family)%Q).
  { intros family I. rewrite (Weights.sum_scaled _ has_spec same _ _ _ _ _ _ _ _
      (Weights.maker_scales _ has_spec same _ R m b x New)) by eauto using copies_distinct.
    destruct (Weights.through has x family) as [|A l] eqn:T; [cbn; ring|]. destruct Out.
    assert (In A (Weights.through has x family)) as [F'%I X%has_yes]%filter_In
      by (rewrite T; apply in_eq).
    apply in_concat. eauto. }
  exists w. split; [exact W|]. split; [now rewrite Same by apply incl_refl|]. intros y Y.
  rewrite Same by apply incl_filter. apply F. unfold Weights.open in *. cbn in Y. tauto.
Qed.

Lemma breaker_anywhere board m b c y : safe board m b c -> safe board m (y :: b) c.
Proof.
  intros (w & W & S & F). exists w. split; [exact W|]. split.
  - rewrite (Weights.sum_scaled _ has_spec same _ _ _ _ _ _ _ _
      (Weights.breaker_scales _ has_spec same r m b y) (copies_distinct board)).
    pose proof (Weights.sum_part has r R m b (fun A => has A y) (copies board)) as P.
    unfold Weights.through. lra.
  - intros x X.
    apply (Qle_trans _ _ _ (Weights.lighter _ has_spec same _ R _ (copies_distinct board) m b y x)).
    apply F. unfold Weights.open in *. cbn in X. tauto.
Qed.

Lemma breaker_picks board m b n : safe board m b (margin n) ->
  exists y, free m b y /\ safe board m (y :: b) 1.
Proof.
  intros S%(Weights.safe_less _ _ _ _ _ _ _ 0); [|apply (margin_rises n n); lia].
  destruct (Weights.open_or_full _ has_spec (concat (copies board)) m b (fun _ => 0%Q))
    as [Full|(x & X & _)].
  - destruct (some_free m b) as [y Y], S as (w & _ & S & _). exists y. split; [exact Y|].
    apply breaker_anywhere. exists 0%Q. repeat split; [lra|lra|]. now intros x X%Full.
  - apply (Weights.safe_breaker _ has_spec same _ R _ _ (copies_distinct board) _ _ _ x)
      in S as (y & Y & T); try easy.
    exists y. split; [apply Y|exact T].
Qed.

Lemma kept_up : forall picks maker breaker, (forall x, In x maker -> ~ In x breaker) ->
  (forall board, safe board maker breaker (margin (S (rivals picks board)))) ->
  blocks (has_translate shapes) maker breaker.
Proof.
  cofix Blocks. intros picks maker breaker Apart Safe. constructor.
  { clear Blocks. intros (shape & offset & S%(belongs _ offset) & Owned). revert Owned.
    refine (Weights.safe_unmade _ has_spec _ R _ _ _ _ _ _ (Safe _) Apart _ S).
    now apply (margin_rises _ _ (le_n _)). }
  intros x [New Free]. destruct (oldest picks (block_of x)) as (pick & Pick & Oldest).
  assert (After : forall board, exists n, safe board (x :: maker) breaker (margin n) /\
    (pick <> board -> (rivals (pick :: picks) board < n)%nat)).
  { clear Blocks. intros board. pose proof (passed_over picks pick board) as Passed.
    destruct (has_spec (concat (copies board)) x) as [X|X].
    - exists (rivals picks board). split.
      + now apply (Weights.safe_maker _ has_spec same _ R _ _ (copies_distinct board));
          [apply Safe|].
      + apply holds_cell in X. intros Other. apply Passed; eauto using holding_overlap.
    - exists (S (rivals picks board)). split; [now apply maker_elsewhere|]. intros Other%Passed.
      lia. }
  destruct (After pick) as (n & (y & Y & Answered)%breaker_picks & _). exists y. split; [exact Y|].
  apply (Blocks (pick :: picks)); clear Blocks.
  - unfold free in Y. intros z Z [<-|B]; [tauto|]. destruct Z as [<-|Z%Apart]; tauto.
  - intros board. destruct (same pick board) as [<-|Other].
    + revert Answered. apply Weights.safe_less. eapply Qle_trans; [|exact Nine].
      apply margin_rises, le_n_S, rivals_most.
    + destruct (After board) as (k & S & Fewer). apply breaker_anywhere. revert S.
      now apply Weights.safe_less, margin_rises, Fewer.
Qed.

End Proof.

Theorem breaker_wins : check = true -> blocks (has_translate shapes) [] [].
Proof.
  intros [[[[[Side%Z.ltb_lt Fit]%andb_prop Distinct]%andb_prop R%Qle_bool_imp_le]%andb_prop
    Nine%Qle_bool_imp_le]%andb_prop Light%Exact.below]%andb_prop.
  apply (kept_up Side Fit Distinct R Nine []); [easy|]. intros board.
  apply Weights.safe_less with 1%Q.
  - eapply Qle_trans; [|exact Nine]. now apply margin_rises, le_n_S, rivals_most.
  - pose proof (at_the_start Side board) as Start. exists (sum [] [] (copies board)).
    pose proof (Weights.sum_part has r R [] [] (fun _ => true) (copies board)).
    split; [lra|]. split; [lra|]. intros x _. now apply Weights.sum_part.
Qed.

End Shapes.
End SubBoards.
