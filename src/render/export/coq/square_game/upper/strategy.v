(* The destructor's strategy. Let P be the sum of the potentials, and H the greatest heat. A move of
   the constructor gives P' <= P + H - 1, and the destructor has one that gives P' + H' <= P - 1. *)
Module Strategy.
Import Squares Capacity Targets Components.

Section Board.
Context {m n : Q} (X : axis m) (Y : axis n) (tab : table).
Hypotheses (lemmas : Lemmas.hold) (checked : check tab = true).
Notation valid := (valid tab m n).
Notation target := (target X Y).
Notation touches := (touches X Y).

(* The targets ts are intact, and whatever meets another target meets one of the components cs. *)
Record position placed (ts : list index) (cs : list component) : Prop := {
  is_packing : packing placed;
  are_valid : Forall (valid placed) cs;
  are_intact : forall t, In t ts -> used X Y t /\ Forall (apart (target t)) placed;
  are_all : forall a t, touches a t -> In t ts \/ reached cs a }.

Definition P (ts : list index) cs : Q := whole (length ts) * fst (intact tab) + total tab cs.

Definition heat_below H (ts : list index) cs : Prop :=
  cooler tab H cs /\ (ts = [] \/ snd (intact tab) <= H).

Lemma P_nonnegative {placed ts cs} : position placed ts cs -> 0 <= P ts cs.
Proof.
  intros [_ V%(total_nonnegative _ _ _ checked) _ _]. unfold P.
  pose proof (Whole.nonnegative (length ts)). pose proof (intact_rows tab checked). nra.
Qed.

(* A move that meets no intact target. *)
Lemma plain_move {placed ts cs H a} : position placed ts cs -> cooler tab H cs ->
  legal m n placed a -> (forall t, In t ts -> apart a (target t)) ->
  exists cs', position (a :: placed) ts cs' /\ (Forall is_cold cs -> Forall is_cold cs') /\
    P ts cs' + 1 <= P ts cs + H.
Proof.
  intros [Pack V Intact All] Cool L Avoids. destruct (touches_some X Y L) as [t T].
  destruct (All a t T) as [A%Avoids|Reached]; [destruct (meet_not_apart _ _ (proj2 T) A)|].
  destruct (move _ _ _ checked V Cool L Reached) as (cs' & V' & Reach & Cold & Drop & _).
  exists cs'. split; [split; eauto using packing_move|split; [auto|unfold P; lra]].
  - intros u U. destruct (Intact u U). auto using apart_sym.
  - intros b u [|]%All; auto.
Qed.

Lemma split_intact a (ts : list index) : exists met rest,
  length ts = (length met + length rest)%nat /\
  forall t, (In t met <-> In t ts /\ meet a (target t)) /\
    (In t rest <-> In t ts /\ apart a (target t)).
Proof.
  set (meets t := if meet_or_apart a (target t) then true else false).
  exists (filter meets ts), (filter (fun t => negb (meets t)) ts). split.
  - induction ts as [|t ts]; cbn; [|destruct (meets t); cbn]; lia.
  - intros t. rewrite !filter_In. unfold meets. pose proof (meet_not_apart a (target t)).
    destruct meet_or_apart; cbn; intuition discriminate.
Qed.

Lemma constructor_move {placed ts cs H a} : position placed ts cs -> heat_below H ts cs ->
  legal m n placed a ->
  exists ts' cs', position (a :: placed) ts' cs' /\ P ts' cs' + 1 <= P ts cs + H.
Proof.
  intros Pos [Cool Top] L. destruct (split_intact a ts) as (met & rest & Length & Split).
  assert (Either : forall t, In t ts -> In t met \/ In t rest).
  { intros t T. destruct (Split t), (meet_or_apart a (target t)); tauto. }
  destruct (list_eq_dec index_dec met []) as [->|Some].
  { destruct (plain_move Pos Cool L) as (cs' & ? & _ & ?); eauto.
    intros t [[]|T]%Either. now apply Split. }
  destruct Top as [->|Top]; [now destruct met|]. destruct Pos as [Pack V Intact All].
  destruct (Spills.spill X Y tab lemmas checked placed a met L Some)
    as (new & New & Covered & Worth).
  { apply Forall_forall. intros t [T M]%Split. split; auto. now apply Intact. }
  assert (exists old, Forall (valid (a :: placed)) old /\
    (forall b, reached cs b -> reached old b) /\
    total tab new + total tab old <= allowance tab (whole (length met)) + total tab cs)
    as (old & Old & Reach & Drop).
  { destruct Worth as [|(? & t & T & Missing)].
    - exists cs. repeat split; auto using all_valid_later. lra.
    - destruct (All a t T) as [|Reached]; [destruct Missing, T; now apply Split|].
      destruct (move _ _ _ checked V Cool L Reached) as (old & ? & ? & _ & _ & ?).
      exists old. repeat split; auto. lra. }
  exists rest, (new ++ old). split; [split|].
  - exact (packing_move Pack L).
  - now apply Forall_app.
  - intros t [[]%Intact ?]%Split. auto using apart_sym.
  - intros b t T. unfold reached. rewrite Exists_app.
    destruct (All b t T) as [[Met|]%Either|Reached%Reach]; auto.
    right. left. apply (Covered t b Met), T.
  - unfold P, allowance in *. rewrite total_app, Length, Whole.sum. lra.
Qed.

Definition has_reply placed ts cs : Prop :=
  exists a ts' cs' H, legal m n placed a /\ position (a :: placed) ts' cs' /\
    heat_below H ts' cs' /\ P ts' cs' + H + 1 <= P ts cs.

(* While a target is intact, the destructor covers one exactly. *)
Lemma cover_target {placed t ts cs} : position placed (t :: ts) cs -> has_reply placed (t :: ts) cs.
Proof.
  intros [Pack V Intact All]. destruct (Intact t (in_eq _ _)) as [Used Free].
  assert (L : legal m n placed (target t)) by (apply legal_iff; auto using target_on_board).
  set (cs' := (Cold 0, around (target t)) :: cs).
  assert (V' : Forall (valid (target t :: placed)) cs').
  { constructor; auto using all_valid_later. split; [easy|].
    intros [|b moves] _ F; auto. apply Forall_inv in F as [B M].
    destruct (meet_not_apart _ _ M (legal_apart B (in_eq _ _))). }
  exists (target t), (remove index_dec t ts), cs', (snd (intact tab)).
  split; auto. split; [split; eauto using packing_move|split].
  - intros u [U ?]%in_remove. destruct (Intact u); auto using in_cons, targets_apart.
  - intros a u T. destruct (index_dec u t) as [->|]; [right; left; apply T|].
    destruct (All a u T) as [[|]|]; [congruence|left; now apply in_in_remove|right; now right].
  - split; [exact (cooler_than_intact _ _ _ checked V')|right; lra].
  - pose proof (Whole.monotone _ _ (remove_length_le index_dec ts t)).
    pose proof (intact_rows tab checked). pose proof Whole.zero.
    unfold P, cs'. cbn [total length potential entry fst]. rewrite Whole.successor. nra.
Qed.

Lemma replaced {placed later before behind l l' R} :
  position placed [] (before ++ (l, R) :: behind) -> packing later ->
  (forall c, valid placed c -> valid later c) -> valid later (l', R) ->
  position later [] (before ++ (l', R) :: behind).
Proof.
  intros [_ V _ All] Pack Later V'. split; [auto| |easy|].
  - apply (Forall_impl _ Later) in V. rewrite Forall_app, Forall_cons_iff in *. tauto.
  - intros a t T%All. unfold reached in *. now rewrite Exists_app, Exists_cons in *.
Qed.

Definition not_cold (cs : list component) : nat :=
  length (filter (fun c : component => match fst c with Cold _ => false | _ => true end) cs).

(* Then he replies in a hottest component, or makes it cold and chooses again. Once all are cold,
   any move will do. *)
Lemma reply_in_hottest {placed a cs} :
  legal m n placed a -> position placed [] cs -> has_reply placed [] cs.
Proof.
  intros L. induction cs as [cs IH] using (induction_ltof1 _ not_cold). intros Pos.
  assert (Zero : forall cs, Forall is_cold cs -> cooler tab 0 cs).
  { split; [easy|]. revert H. apply Forall_impl. now intros c [k ->]. }
  pose proof Pos as [Pack V _ _].
  destruct (hottest _ _ _ checked V) as [Cold|([l R] & I & Hot & Cool)].
  { destruct (plain_move Pos (Zero _ Cold) L) as (cs' & ? & ? & ?); [easy|].
    exists a, [], cs', 0. unfold heat_below. do 3 (split; auto). lra. }
  apply in_split in I as (before & behind & ->). apply Forall_elt in V.
  destruct (relabel_or_reply _ _ _ checked Pack V Hot)
    as [(k & V' & Drop)|(b & next & B & V' & Drop & Drop')].
  - destruct (IH (before ++ (Cold k, R) :: behind)) as (b & ts' & cs' & H & ? & ? & ? & Drop').
    + unfold ltof, not_cold. rewrite !filter_app, !app_length.
      destruct l; [destruct Hot; now eexists|cbn; lia..].
    + apply (replaced Pos); auto.
    + exists b, ts', cs', H. do 3 (split; auto).
      unfold P in *. rewrite total_app in *. cbn [total fst] in *. lra.
  - assert (exists H, heat tab l <= H /\ heat tab next <= H /\
      potential tab next + 1 + H <= potential tab l) as (H & Old & New & Drop'').
    { destruct (Qlt_le_dec (heat tab l) (heat tab next));
        [exists (heat tab next)|exists (heat tab l)]; lra. }
    exists b, [], (before ++ (next, R) :: behind), H. split; auto. split; [|split].
    + apply (replaced Pos); eauto using packing_move, valid_later.
    + destruct Cool as [Positive Cool]. cbn [fst] in *. repeat split; auto; [lra|].
      apply (Forall_impl (fun c : component => heat tab (fst c) <= H)) in Cool; [|intros; lra].
      rewrite Forall_app, Forall_cons_iff in *. tauto.
    + unfold P. rewrite !total_app. cbn [total fst]. lra.
Qed.

Lemma destructor_move {placed ts cs a} :
  position placed ts cs -> legal m n placed a -> has_reply placed ts cs.
Proof. destruct ts; eauto using reply_in_hottest, cover_target. Qed.

Theorem holds k : forall placed ts cs, position placed ts cs ->
  (P ts cs < whole k + 1 -> at_most m n k Destructor placed) /\
  (forall H, heat_below H ts cs -> P ts cs + H < whole k + 1 -> at_most m n k Constructor placed).
Proof.
  pose proof Whole.zero. induction k as [|k IH]; intros placed ts cs Pos; split.
  - intros Small [a L].
    destruct (destructor_move Pos L)
      as (b & ts' & cs' & H' & _ & Pos'%P_nonnegative & [[? _] _] & ?).
    lra.
  - intros H' Heat Small [a L].
    destruct (constructor_move Pos Heat L) as (ts' & cs' & Pos'%P_nonnegative & ?). lra.
  - rewrite Whole.successor. intros Small [a L].
    destruct (destructor_move Pos L) as (b & ts' & cs' & H' & B & Pos' & Heat & ?).
    exists b. split; auto. apply (proj2 (IH _ _ _ Pos') _ Heat). lra.
  - intros H' Heat Small a L. rewrite Whole.successor in Small.
    destruct (constructor_move Pos Heat L) as (ts' & cs' & Pos' & ?). apply (IH _ _ _ Pos'). lra.
Qed.

Definition handicap (first : player) : Q :=
  match first with Destructor => 0 | Constructor => snd (intact tab) end.

Lemma from_the_start first bound :
  whole (count X) * whole (count Y) * fst (intact tab) + handicap first <= bound ->
  ends_within m n first bound.
Proof.
  set (ts := list_prod (seq 0 (count X)) (seq 0 (count Y))).
  assert (All : forall t, In t ts <-> used X Y t).
  { intros [i j]. unfold ts, used. rewrite in_prod_iff, !in_seq. cbn. lia. }
  assert (Pos : position [] ts []).
  { split; cbn; auto; [intros t T%All|intros a t [T%All _]]; auto. }
  assert (Start : P ts [] == whole (count X) * whole (count Y) * fst (intact tab)).
  { unfold P, ts, index. rewrite prod_length, !seq_length, Whole.product. cbn [total]. lra. }
  intros Bound. pose proof (P_nonnegative Pos). pose proof (intact_rows tab checked).
  destruct (Whole.floor bound) as (k & Low & High); [destruct first; cbn in Bound; lra|].
  exists k. split; auto. destruct (holds k _ _ _ Pos) as [Second First], first; cbn in Bound.
  - apply (First (snd (intact tab))); [|lra]. repeat split; auto; [|right]; lra.
  - apply Second. lra.
Qed.

End Board.

(* A board with even sides has a target for every 4 of its area. *)
Theorem upper_bound tab first per_area constant : Lemmas.hold ->
  check tab && Qle_bool (fst (intact tab)) (4 * per_area) && Qle_bool (handicap tab first) constant
    = true ->
  forall m n bound, multiple 2 m -> multiple 2 n -> per_area * m * n + constant == bound ->
  ends_within m n first bound.
Proof.
  intros Lemmas Checked m n bound [a M] [b N] Bound. Exact.facts.
  destruct (even_axis m a M) as [X <-], (even_axis n b N) as [Y <-].
  apply (from_the_start X Y tab); auto. rewrite <- Bound.
  pose proof (Whole.nonnegative (count X * count Y)) as Area. rewrite Whole.product in Area.
  revert M N Area. generalize (whole (count X)), (whole (count Y)). intros a b -> -> Area. nra.
Qed.

End Strategy.
