(* The count at the end of the opening: the price of the remaining tiles, and the worth of the local
   games. A lost node that is not clean pays for each edge that it faces or is robbed on. *)
Module Count.
Import Sums Points Tiles Systems Tables Plans Losses Covers Clusters.
Local Open Scope Z_scope.

Section Plan.
Context {U : units} {Plan : plan} (games : list game) (cases : list (cluster * list group)).
Let positive := half_range.

(* For each direction, a cover of a live node at (0, 0) that is robbed. *)
Variable robbed_covers : list (list group).

(* What the local game of a lost node that is not clean must be worth. A robbed one has a third
   edge to pay for, but took a general less. *)
Definition due (is_robbed : bool) : Z := per_node + 2 * beta + only is_robbed (beta - 2 * half).

Definition check_unclean : bool :=
  (0 <=? beta) && all (fun is_robbed => due is_robbed <=? 0) both &&
  all (fun d => any (fun groups => covers games [] groups [((0, 0), d)] (due true)) robbed_covers)
    directions.

Definition check : bool :=
  check_plan && (all check_game games && (check_clusters games cases && check_unclean)).

Context {Outcome : outcome}.
Hypothesis checked : check = true.

Lemma plan_checked : check_plan = true.
Proof. now apply andb_prop in checked. Qed.

Lemma others_checked :
  all check_game games = true /\ check_clusters games cases = true /\ check_unclean = true.
Proof. generalize checked. unfold check. rewrite !andb_true_iff. tauto. Qed.

Definition unclean : set := fun u => lost u && negb (clean u).

Lemma unclean_worth u : unclean u = true -> worth (fun v => u = v) (due (robbed u)).
Proof.
  intros [_ Unclean]%andb_prop.
  destruct others_checked as (Games & _ & [[_ Dead]%andb_prop Robbed]%andb_prop).
  unfold clean in Unclean. destruct (is_live u) eqn:Live.
  - destruct (robbed u); [|easy].
    destruct (proj1 (any_iff _ _) (each Robbed (in_directions (threat u)))) as (groups & _ & Cover).
    assert (Here : add u (0, 0) = u) by (clear; geometry).
    apply (covers_sound games Games (b := u) (walls := [])) in Cover; [|easy|].
    + cbn [nodes map fst In] in Cover. rewrite Here in Cover. rewrite <- Z.add_0_r.
      apply (worth_union _ Cover (worth_dead (fun _ => False) ltac:(easy))); tauto.
    + intros v d [[= <- <-]|[]]. rewrite Here. split; auto. now apply live_iff.
  - apply (worth_less (p := 0)); [apply worth_dead; now intros v <-|].
    apply Z.leb_le, (each Dead (in_both _)).
Qed.

Lemma all_unclean_worth l : NoDup l -> (forall u, In u l -> unclean u = true) ->
  worth (fun v => In v l) (sum (fun u => due (robbed u)) l).
Proof.
  induction 1 as [|u l New _ IH]; intros Unclean; [now apply worth_dead|].
  specialize (IH (fun v V => Unclean v (in_cons _ _ _ V))).
  apply (worth_union _ (unclean_worth u (Unclean u (in_eq _ _))) IH); [now intros v <-|easy].
Qed.

(* What all local games together are shown to be worth. *)
Definition games_worth : Z :=
  sum (fun u => only (clean u) per_node + bonuses clean u + only (unclean u) (due (robbed u)))
    board.

Lemma lost_worth : worth (fun v => In v (filter lost board)) games_worth.
Proof.
  assert (Among : forall u, among (filter clean board) u = clean u).
  { intros u. apply eq_true_iff_eq. rewrite among_iff, filter_In.
    intuition auto using lost_on_board, clean_lost. }
  replace games_worth with
    (owed (filter clean board) + sum (fun u => due (robbed u)) (filter unclean board)).
  - apply (worth_union (nodes1 := fun v => In v (filter clean board))
      (nodes2 := fun v => In v (filter unclean board))).
    + destruct others_checked as (Games & Clusters & _).
      apply (clean_worth games cases); auto using NoDup_filter, NoDup_grid;
        [|now intros u []%filter_In].
      intros across u. apply (plan_is_sound plan_checked).
    + apply all_unclean_worth; auto using NoDup_filter, NoDup_grid. now intros u []%filter_In.
    + intros v [_ Clean]%filter_In [_ Unclean]%filter_In. unfold unclean in Unclean.
      now rewrite Clean, andb_false_r in Unclean.
    + intros v. rewrite !filter_In. unfold unclean. pose proof (@clean_lost _ _ v).
      destruct (clean v), (lost v); cbn; intuition.
  - unfold owed, games_worth. rewrite !sum_filter, <- sum_add. apply sum_ext. intros u _.
    unfold bonuses, joins. cbn [sum both]. rewrite !Among. now destruct (clean u).
Qed.

(* ---- The edges ---- *)

(* The edges that u pays for if it is not clean: two, and a third if it is robbed. *)
Definition liable (across forward : bool) (u : point) : bool :=
  faces u across forward || eqb (yields u) across && robbed u.

Definition pays (across forward : bool) (u : point) : Z :=
  only (unclean u && liable across forward u) beta.

Lemma edge_cases {across u} : let v := next across true u in lost u = true -> lost v = true ->
  clean u = true /\ clean v = true \/ clean u = false /\ liable across true u = true \/
  clean v = false /\ liable across false v = true.
Proof.
  intros v LostU LostV. pose proof (next_back across true u : next across false v = u) as Back.
  pose proof (live_faces (u := u) (across := across) (forward := true)) as FromU.
  pose proof (live_faces (u := v) (across := across) (forward := false)) as FromV.
  pose proof (one_is_robbed (u := u) (across := across) (forward := true)) as Robbed.
  unfold contested in Robbed. cbv zeta in Robbed. fold v in FromU, Robbed. rewrite Back in FromV.
  unfold clean, liable. change false with (negb true) at 3.
  rewrite !(faces_back _ true) in * by assumption.
  destruct (faces u across true) eqn:FacesU, (faces v across true); cbn [negb andb orb] in *.
  - destruct (is_live u); [now discriminate FromU|auto].
  - destruct (_ && _), (is_live v && _); auto.
  - destruct Robbed as [[-> ->]|[-> ->]]; rewrite ?eqb_reflx, ?andb_false_r; auto.
  - destruct (is_live v); [rewrite FromV in FacesU; easy|auto].
Qed.

Lemma edge_is_paid across u :
  only (joins lost across u) (bonus across u) <=
  only (joins clean across u) (bonus across u)
    + pays across true u + pays across false (next across true u).
Proof.
  destruct (plan_is_sound plan_checked u) as (_ & _ & Range). specialize (Range across).
  unfold joins, pays, unclean. set (v := next across true u).
  assert (Paid : forall a b c : bool, a || b || c = true ->
    bonus across u <= only a (bonus across u) + only b beta + only c beta).
  { intros [|] [|] [|]; cbn; lia. }
  destruct (lost u) eqn:LostU, (lost v) eqn:LostV; [apply Paid|unfold only; cbn [andb];
    repeat destruct (_ && _); lia..].
  subst v. destruct (edge_cases LostU LostV) as [[-> ->]|[[-> ->]|[-> ->]]];
    cbn; rewrite ?orb_true_r; auto.
Qed.

Lemma edges_are_paid : sum (bonuses lost) board <=
  sum (fun u => bonuses clean u + only (unclean u) (2 * beta + only (robbed u) beta)) board.
Proof.
  assert (Beta : 0 <= beta) by (generalize others_checked; unfold check_unclean; lia).
  assert (Shift : forall across,
    sum (fun u => pays across false (next across true u)) board <= sum (pays across false) board).
  { intros across. rewrite <- sum_map. apply sum_support.
    - intros u. unfold pays. destruct (_ && _); cbn; lia.
    - apply NoDup_map; [|apply NoDup_grid]. intros u v _ _ E%(f_equal (next across false)).
      now rewrite !(next_back across true) in E.
    - intros u _. unfold pays, unclean. destruct (lost u) eqn:Lost; auto using lost_on_board. }
  transitivity (sum (fun u => bonuses clean u + pays true true u + pays false true u
    + pays true false (next true true u) + pays false false (next false true u)) board).
  { apply sum_le. intros u _. pose proof (edge_is_paid true u). pose proof (edge_is_paid false u).
    unfold bonuses. cbn [sum both]. lia. }
  transitivity (sum (fun u => bonuses clean u + pays true true u + pays false true u
    + pays true false u + pays false false u) board).
  { rewrite !sum_add. repeat apply Z.add_le_mono; auto using Z.le_refl. }
  apply sum_le. intros u _. unfold pays, liable, faces.
  destruct (unclean u), (loss u) as [[[|] [|]]|], (yields u), (robbed u);
    cbn [only along fst snd eqb andb orb]; lia.
Qed.

(* ---- The tiles ---- *)

(* The tiles with a price that count as taken at u. *)
Definition credited (u : point) : list point :=
  match loss u with
  | None => []
  | Some d =>
    let behind across := between across (negb (along across d)) u in
    middle u (opposite d) :: behind (negb (yields u)) ::
    if robbed u then [] else [behind (yields u)]
  end.

Lemma general_credited u d across : loss u = Some d ->
  exists v, In (between across (negb (along across d)) u) (credited v).
Proof.
  assert (Firm : forall u d, loss u = Some d -> yields u = negb across ->
    In (between across (negb (along across d)) u) (credited u)).
  { intros v e E Y. unfold credited. rewrite E, Y, negb_involutive. cbn. auto. }
  intros E. destruct (bool_dec (yields u) across) as [Y|Y].
  2: { exists u. apply Firm; auto. now destruct (yields u), across. }
  destruct (robbed u) eqn:Robbed; [|exists u; unfold credited; rewrite E, Y, Robbed; cbn; auto].
  assert (exists forward, contested u across forward = true) as [forward [Mine Theirs]%andb_prop].
  { rewrite <- Y. apply orb_prop in Robbed as [|]; eauto. }
  exists (next across forward u). unfold faces in *. rewrite E in Mine.
  destruct (loss (next across forward u)) as [e|] eqn:E'; [|easy].
  apply eqb_prop in Mine, Theirs. rewrite Mine, negb_involutive, <- between_next.
  rewrite <- Theirs at 1.
  apply Firm; auto. now rewrite yields_next, Y.
Qed.

Lemma gone_credited t : gone t = true -> price t = 0 \/ In t (flat_map credited board).
Proof.
  intros (u & d & E & [<-|Quad])%gone_iff; [left; apply price_even|right].
  assert (exists v, In t (credited v)) as [v V].
  { destruct Quad as [<-|[<-|[<-|[]]]];
      [apply (general_credited u d true E)|apply (general_credited u d false E)|].
    exists u. unfold credited. rewrite E. apply in_eq. }
  apply in_flat_map. exists v. split; auto. apply lost_on_board. unfold credited, is_lost in *.
  now destruct (loss v).
Qed.

Lemma price_credited u :
  sum price (credited u) = only (lost u) (5 * half - only (robbed u) (2 * half)).
Proof.
  assert (General : forall across forward, price (between across forward u) = 2 * half).
  { intros [|] [|]; exact (price_beside _ _ _). }
  unfold credited, is_lost. destruct (loss u), (robbed u); cbn [sum only];
    rewrite ?price_middle, ?General; lia.
Qed.

Lemma price_of_board : sum (fun _ => 5 * half) board <= sum price tiles.
Proof.
  set (own u := quad u (false, false)). transitivity (sum price (flat_map own board)).
  { rewrite sum_flat_map. apply sum_le. intros u _. cbn [own quad sum]. autorewrite with price.
    lia. }
  apply sum_support; [apply price_nonnegative| |].
  - induction (NoDup_grid width height) as [|u l New _ IH]; [constructor|]. apply NoDup_app; auto.
    + clear. unfold own. repeat constructor; geometry.
    + intros t T (v & V & T')%in_flat_map. replace v with u in V; auto. clear - T T'.
      unfold own in *. geometry.
  - intros t (u & I%in_grid & T)%in_flat_map. right. apply in_grid. clear - I T. unfold own in T.
    geometry.
Qed.

Lemma price_remaining :
  sum (fun _ => 5 * half) board <= stock active0 + sum (fun u => sum price (credited u)) board.
Proof.
  rewrite price_of_board, <- sum_flat_map.
  apply (Z.le_trans _ _ _ (weigh_minus price (fun _ => true) gone _ tiles_once price_nonnegative
    (fun t _ => gone_credited t))).
  apply Z.add_le_mono; apply sum_le; intros t T; pose proof (price_nonnegative t).
  - cbn [tiles active0 opened] in *. unfold remaining, minus. fold gone.
    rewrite (proj2 (among_iff _ _) T).
    destruct (gone t), (Z.ltb_spec 0 (price t)); cbn; lia.
  - destruct (gone t); cbn; lia.
Qed.

(* ---- All together ---- *)

Theorem count :
  sum (fun _ => 5 * half) board + sum (fun u => only (lost u) (share u) + bonuses lost u) board
  <= stock active0 + games_worth + sum (fun u => only (lost u) (2 * hottest)) board.
Proof.
  pose proof price_remaining. pose proof edges_are_paid.
  enough (sum (fun u => sum price (credited u) + only (lost u) (share u)
      + (bonuses clean u + only (unclean u) (2 * beta + only (robbed u) beta))) board
    <= games_worth + sum (fun u => only (lost u) (2 * hottest)) board) as Nodes.
  { do 2 rewrite sum_add in Nodes. rewrite sum_add.
    change (fun u => bonuses lost u) with (bonuses lost). lia. }
  unfold games_worth. rewrite <- sum_add. apply sum_le. intros u _.
  destruct (plan_is_sound plan_checked u) as (_ & Share & _). rewrite price_credited.
  unfold unclean, due, clean, is_live. clear - Share.
  destruct (lost u), (robbed u), (gone (end_x u _)), (gone (end_y u _)); cbn [only negb andb]; lia.
Qed.

End Plan.
End Count.
