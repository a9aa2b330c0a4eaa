(* What the opening leaves. A node is lost if the destructor takes it, and he is then granted the
   whole quad of his block. The threat of a lost node is the opposite quad. *)
Module Losses.
Import Sums Points Tiles Systems Plans.
Local Open Scope Z_scope.

(* For each lost node, the direction of its threat. *)
Definition losses := point -> option direction.

Definition is_lost (loss : losses) : set := fun u => if loss u then true else false.

Definition granted (loss : losses) (u : point) : list point :=
  match loss u with Some d => quad u (opposite d) | None => [] end.

(* The tiles with a price that are not granted, on a board of width by height nodes. *)
Definition remaining {U : units} width height (loss : losses) : set := fun t =>
  among (grid (2 * width) (2 * height)) t && (0 <? price t) &&
  negb (among (flat_map (granted loss) (grid width height)) t).

Lemma remaining_iff {U : units} width height loss t :
  (forall u, is_lost loss u = true -> In u (grid width height)) ->
  remaining width height loss t = true <->
  In t (grid (2 * width) (2 * height)) /\ 0 < price t /\ forall u, ~ In t (granted loss u).
Proof.
  intros OnBoard. unfold remaining.
  rewrite !andb_true_iff, negb_true_iff, <- not_true_iff_false, !among_iff, Z.ltb_lt, in_flat_map.
  enough (forall u, In t (granted loss u) -> In u (grid width height)) by firstorder.
  intros u G. apply OnBoard. unfold is_lost, granted in *. now destruct (loss u).
Qed.

(* Each node of the board is lost or obstructed. *)
Class outcome {Plan : plan} := {
  width : Z; height : Z; loss : losses; held : set;
  lost_on_board : forall u, is_lost loss u = true -> In u (grid width height);
  paired : respects_pairs (is_lost loss);
  settled : forall u, In u (grid width height) -> is_lost loss u = false ->
    held (even_tile u) = true }.

Notation lost := (is_lost loss).
Notation board := (grid width height).

Definition along (across : bool) (d : direction) : bool := if across then fst d else snd d.

(* The neighbour of v beyond an end of its threat in the direction d. *)
Definition beyond (v : point) (d : direction) (across : bool) : point :=
  next across (along across d) v.

(* The four nodes around a middle, and the threat of each if it is granted that middle. *)
Lemma around_middle v d u e : middle v d = middle u (opposite e) ->
  u = v /\ e = opposite d \/ (exists across, u = beyond v d across /\ e <> opposite d) \/
  e = d /\ forall across, u = beyond (beyond v d across) d (negb across).
Proof.
  destruct v as [x y], u as [x' y'], d as [a b], e as [a' b']. intros Same%point_eq.
  cbn [opposite fst snd] in Same.
  destruct (bool_dec a' a) as [->|A], (bool_dec b' b) as [->|B];
    [do 2 right; split; [easy|intros [|]]|right; left; exists true|right; left; exists false|left];
    destruct a, b; try destruct a'; try destruct b'; try easy; try (split; [|easy]);
    apply point_eq; cbn [beyond next along negb sign fst snd] in *; lia.
Qed.

(* The general between u and its neighbour. *)
Definition between (across forward : bool) (u : point) : point :=
  if across then beside u (sign forward) 0 else beside u 0 (sign forward).

Lemma between_next across forward u :
  between across (negb forward) (next across forward u) = between across forward u.
Proof. destruct across, forward; unfold between, next; geometry. Qed.

(* The axis on which u yields: across or upright, as on a chessboard. So of two neighbours, just one
   yields on the axis that joins them. *)
Definition yields (u : point) : bool := Z.even (fst u + snd u).

Lemma yields_next across forward u : yields (next across forward u) = negb (yields u).
Proof.
  unfold yields. destruct across, forward; cbn [next sign fst snd]; rewrite !Z.even_add;
    now destruct (Z.even (fst u)), (Z.even (snd u)).
Qed.

Section Outcome.
Context {U : units} {Plan : plan} {Outcome : outcome}.
Let positive := half_range.

Definition gone : set := among (flat_map (granted loss) board).

Lemma gone_iff t : gone t = true <-> exists u d, loss u = Some d /\ In t (quad u (opposite d)).
Proof.
  unfold gone. rewrite among_iff, in_flat_map. unfold granted. split.
  - intros (u & _ & G). destruct (loss u) eqn:E; [eauto|easy].
  - intros (u & d & E & G). exists u. rewrite E. split; auto. apply lost_on_board. unfold is_lost.
    now rewrite E.
Qed.

(* It has no meaning if v is not lost. *)
Definition threat (v : point) : direction :=
  match loss v with Some d => d | None => (true, true) end.

(* Both ends of its threat are left. *)
Definition is_live : set := fun v =>
  lost v && negb (gone (end_x v (threat v))) && negb (gone (end_y v (threat v))).
Definition is_walled : set := fun v =>
  is_live v && gone (wall_x v (threat v)) && gone (wall_y v (threat v)).

Lemma live_iff v : is_live v = true <->
  loss v = Some (threat v) /\ gone (end_x v (threat v)) = false /\
    gone (end_y v (threat v)) = false.
Proof.
  unfold is_live, is_lost. rewrite !andb_true_iff, !negb_true_iff. unfold threat.
  destruct (loss v); intuition discriminate.
Qed.

Lemma remaining_now t : remaining width height loss t = true <->
  In t (grid (2 * width) (2 * height)) /\ 0 < price t /\ gone t = false.
Proof.
  unfold remaining, gone. rewrite !andb_true_iff, negb_true_iff, among_iff, Z.ltb_lt. tauto.
Qed.

Lemma threats_are_live u d : let left := remaining width height loss in
  left (end_x u d) = true -> left (end_y u d) = true -> held (even_tile u) = false ->
  is_live u = true /\ d = threat u.
Proof.
  intros left (InX%in_grid & _ & X)%remaining_now (InY%in_grid & _ & Y)%remaining_now Free.
  assert (Settled := settled u ltac:(apply in_grid; clear - InX InY; geometry)).
  rewrite live_iff. unfold threat, is_lost in *.
  destruct (loss u) as [e|] eqn:E; [|now rewrite Settled in Free].
  enough (d = e) by (subst; auto).
  assert (Out : forall t, gone t = false -> ~ In t (quad u (opposite e))).
  { intros t Left%not_true_iff_false Q. apply Left, gone_iff. eauto. }
  apply Out in X, Y. clear - X Y.
  destruct d as [[|] [|]], e as [[|] [|]]; auto; exfalso; cbn [quad In] in *; auto.
Qed.

(* The position, as the middle phase sees it. *)
#[export, refine] Instance opened : scene := {|
  tiles := grid (2 * width) (2 * height); active0 := remaining width height loss;
  obstructed0 := held; live := is_live; walled := is_walled; way := threat;
  tiles_once := NoDup_grid _ _; threat_live := threats_are_live |}.
Proof.
  - now intros t []%remaining_now.
  - intros v [[Live X]%andb_prop Y]%andb_prop. unfold remaining. fold gone.
    now rewrite X, Y, !andb_false_r.
  - intros u v [[_ WallX]%andb_prop WallY]%andb_prop (_ & X & Y)%live_iff
      [[EX|EX] [EY|EY]]%same_middle;
      try congruence.
    now apply same_ends in EY.
Defined.

(* The threat of u has an end towards this neighbour. *)
Definition faces (u : point) (across forward : bool) : bool :=
  match loss u with Some d => eqb (along across d) forward | None => false end.

Lemma faces_back {u} across forward : lost u = true ->
  faces u across (negb forward) = negb (faces u across forward).
Proof.
  unfold is_lost, faces. destruct (loss u) as [d|]; [now destruct (along across d), forward|easy].
Qed.

(* A live node faces no lost neighbour that turns its back. *)
Lemma live_faces {u across forward} : is_live u = true -> lost (next across forward u) = true ->
  faces u across forward = true -> faces (next across forward u) across (negb forward) = true.
Proof.
  intros (E & X & Y)%live_iff. unfold is_lost, faces. rewrite E.
  destruct (loss (next across forward u)) as [e|] eqn:E'; [intros _ Forward%eqb_prop|easy].
  apply not_false_iff_true. intros Back.
  assert (Gone : gone (between across forward u) = true).
  { apply gone_iff. exists (next across forward u), e. split; auto. rewrite <- between_next.
    destruct across, forward, e as [[|] [|]]; try discriminate Back; cbn [quad In]; auto. }
  subst forward. destruct across; [change (gone (end_x u (threat u)) = true) in Gone
    |change (gone (end_y u (threat u)) = true) in Gone]; congruence.
Qed.

(* The general between u and this neighbour is granted twice. *)
Definition contested (u : point) (across forward : bool) : bool :=
  faces u across (negb forward) && faces (next across forward u) across forward.

(* It then counts for only one of them, and the one that yields is robbed. A live node that is not
   robbed is clean. *)
Definition robbed : set := fun u => contested u (yields u) true || contested u (yields u) false.
Definition clean : set := fun u => is_live u && negb (robbed u).

Lemma one_is_robbed {u across forward} : contested u across forward = true ->
  let v := next across forward u in
  yields u = across /\ robbed u = true \/ yields v = across /\ robbed v = true.
Proof.
  intros Contested v. assert (Back : contested v across (negb forward) = true).
  { unfold contested, v. now rewrite next_back, negb_involutive, andb_comm. }
  pose proof (yields_next across forward u : yields v = _) as Other. unfold robbed. rewrite Other.
  destruct (yields u), across, forward; cbn [negb] in *; rewrite ?Contested, ?Back, ?orb_true_r;
    auto.
Qed.

Lemma clean_lost {u} : clean u = true -> lost u = true.
Proof. unfold clean, is_live. now destruct (lost u). Qed.

Lemma clean_neighbours {u across forward} :
  clean u = true -> clean (next across forward u) = true ->
  faces u across forward = true /\ faces (next across forward u) across (negb forward) = true.
Proof.
  intros CleanU CleanV. pose proof (clean_lost CleanU) as LostU.
  pose proof (clean_lost CleanV) as LostV.
  apply andb_prop in CleanU as [LiveU KeptU], CleanV as [LiveV KeptV].
  pose proof (@live_faces _ across (negb forward) LiveV) as Back.
  rewrite next_back, negb_involutive in Back.
  pose proof (live_faces LiveU LostV). pose proof (@one_is_robbed u across forward) as Robbed.
  cbv zeta in Robbed. unfold contested in Robbed. rewrite !faces_back in * by assumption.
  rewrite negb_true_iff in KeptU, KeptV.
  destruct (faces u across forward), (faces (next across forward u) across forward);
    cbn in *; intuition congruence.
Qed.

(* If the two nodes beyond a threat are clean and are granted its walls, then its middle is left.
   For the fourth node around the middle would rob one of them. *)
Lemma walled_by_clean v d : loss v = Some d -> is_live v = true ->
  (forall across, loss (beyond v d across) = Some (opposite d) /\
     clean (beyond v d across) = true) ->
  is_walled v = true /\ remaining width height loss (middle v d) = true.
Proof.
  intros E Live Beyond. destruct (Beyond true) as [EX CleanX], (Beyond false) as [EY CleanY]. split.
  { unfold is_walled, threat. rewrite Live, E. apply andb_true_intro.
    split; apply gone_iff; [exists (beyond v d false)|exists (beyond v d true)];
      exists (opposite d); (split; [assumption|]); clear; unfold beyond, next, along; geometry. }
  apply remaining_now. split; [|split; [rewrite price_middle; lia|]].
  { apply clean_lost, lost_on_board, in_grid in CleanX, CleanY. apply in_grid.
    clear - CleanX CleanY. unfold beyond, next, along in *. geometry. }
  apply not_true_iff_false. intros (u & e & E' & Middle%quad_middle)%gone_iff.
  destruct (around_middle _ _ _ _ Middle) as [[-> ->]|[(across & -> & Other)|[-> Fourth]]].
  - rewrite E in E'. now destruct d as [[|] ?].
  - destruct (Beyond across). congruence.
  - set (across := yields v). destruct (Beyond across) as [Side [_ Kept]%andb_prop].
    specialize (Fourth across). unfold beyond in *.
    unfold robbed, contested in Kept. rewrite yields_next in Kept. fold across in Kept.
    unfold faces in Kept. rewrite Side in Kept.
    destruct across, d as [[|] [|]]; cbn [along negb fst snd] in *; rewrite <- Fourth, E' in Kept;
      easy.
Qed.

End Outcome.
End Losses.
