(* Clean nodes are linked along the edges that have a bonus. The certificate lists, up to shifts by
   the period, all clusters that such links can form, each with a cover. *)
Module Clusters.
Import Sums Points Tiles Systems Tables Plans Losses Covers.
Local Open Scope Z_scope.
Local Open Scope lazy_bool_scope.

Definition directions : list direction := list_prod both both.

Lemma in_directions d : In d directions.
Proof. destruct d. apply in_prod; apply in_both. Qed.

Section Plan.
Context {U : units} {Plan : plan} (games : list game) (cases : list (cluster * list group)).

(* What the local games on these nodes must be worth. *)
Definition owed (l : list point) : Z := sum (fun u => per_node + bonuses (among l) u) l.

(* The edge from u to this neighbour has a bonus. *)
Definition linked (across forward : bool) (u : point) : bool :=
  0 <? bonus across (if forward then u else next across false u).

(* The node v is new, its partner is not in C, and it and its neighbours in C face each other. *)
Definition may_join (C : cluster) (v : point) (d : direction) : bool :=
  negb (among (nodes C) v) &&& negb (among (nodes C) (partner v)) &&&
  all (fun '(u, e) => all (fun across => all (fun forward =>
    if same (next across forward v) u
    then eqb (along across d) forward && eqb (along across e) (negb forward)
    else true) both) both) C.

(* A listed cluster has its least node in the first period. *)
Definition anchor (C : cluster) : point :=
  let earlier u v := if (fst u <? fst v) || (fst u =? fst v) && (snd u <? snd v) then u else v in
  field (fold_right earlier (hd (0, 0) (nodes C)) (nodes C)).

Definition is_listed (C : cluster) : bool :=
  let size := length C in
  let b := origin (anchor C) in
  let is_copy C' := all (fun '(v, d) => holds C (add b v) d) C' &&& (size <=? length C')%nat in
  any (fun '(C', _) => is_copy C') cases.

(* Whatever one more node makes of C is listed too. *)
Definition is_closed (C : cluster) : bool :=
  all (fun u => all (fun across => all (fun forward =>
    let v := next across forward u in
    if linked across forward u
    then all (fun d => if may_join C v d then is_listed ((v, d) :: C) else true) directions
    else true) both) both) (nodes C).

(* Each single node is listed, and each listed cluster is closed and covered. *)
Definition check_clusters : bool :=
  all (fun u => all (fun d => is_listed [(u, d)]) directions) homes &&
  all (fun '(C, groups) =>
    distinct (nodes C) && is_closed C && covers games C groups C (owed (nodes C))) cases.

Lemma linked_shifted across forward q u :
  linked across forward (add (origin q) u) = linked across forward u.
Proof. unfold linked. now destruct forward; rewrite ?next_add, bonus_shifted. Qed.

Lemma owed_shifted q l : owed (map (add (origin q)) l) = owed l.
Proof.
  assert (Among : forall u, among (map (add (origin q)) l) (add (origin q) u) = among l u).
  { intros u. apply eq_true_iff_eq. rewrite !among_iff. apply in_added. }
  unfold owed. rewrite sum_map. apply sum_ext. intros u _. f_equal. apply sum_ext. intros across _.
  unfold joins. now rewrite next_add, !Among, bonus_shifted.
Qed.

(* No link leads from the part to the rest of l. *)
Definition cut_off (part l : list point) : Prop := forall u across forward,
  In u part -> linked across forward u = true ->
  In (next across forward u) l -> In (next across forward u) part.

Lemma owed_split l part : NoDup l -> NoDup part -> incl part l -> cut_off part l ->
  (forall across u, 0 <= bonus across u) -> owed l <= owed part + owed (without l part).
Proof.
  intros Once Once' Part Cut Positive. unfold owed. rewrite (sum_without _ l part); auto.
  assert (Fewer : forall l' u, In u l' ->
    (forall across, 0 < bonus across u -> In (next across true u) l ->
      In (next across true u) l') ->
    per_node + bonuses (among l) u <= per_node + bonuses (among l') u).
  { intros l' u I%among_iff Stays. apply Z.add_le_mono_l, sum_le. intros across _. unfold joins.
    rewrite I.
    specialize (Stays across). specialize (Positive across u).
    destruct (among l u), (among_spec l (next across true u)), (among_spec l' (next across true u));
      cbn [andb only]; try lia. apply Z.nlt_ge. tauto. }
  apply Z.add_le_mono; apply sum_le; intros u I; apply Fewer; auto;
    intros across Link%Z.ltb_lt Next.
  - now apply Cut.
  - apply in_without in I as [I Out]. apply in_without. split; auto. contradict Out.
    pose proof (Cut _ across false Out) as Back. unfold linked in Back.
    rewrite (next_back across true) in Back. auto.
Qed.

Context {Outcome : outcome}.
Hypotheses (games_checked : all check_game games = true) (checked : check_clusters = true).

Lemma can_join {q C v d} : shows (origin q) clean ((v, d) :: C) -> ~ In v (nodes C) ->
  may_join C v d = true.
Proof.
  intros Shows New. destruct (Shows v d (in_eq _ _)) as [E Clean]. unfold may_join.
  destruct (among_spec (nodes C) v); [easy|]. cbn [negb].
  destruct (among_spec (nodes C) (partner v)) as [Partner|]; cbn [negb].
  { destruct New. pose proof Partner as ([u e] & Eu & I)%in_map_iff. cbn in Eu. subst u.
    destruct (Shows _ _ (in_cons _ _ _ I)) as [_ Lost%clean_lost].
    rewrite <- partner_shifted in Lost.
    apply (paired _ (clean_lost Clean)) in Lost. rewrite partner_shifted in Lost.
    apply add_injective in Lost. congruence. }
  apply all_iff. intros [u e] I. apply all_iff. intros across _. apply all_iff. intros forward _.
  destruct (same_spec (next across forward v) u) as [<-|]; auto.
  destruct (Shows _ _ (in_cons _ _ _ I)) as [E' Clean']. rewrite <- next_add in E', Clean'.
  destruct (clean_neighbours Clean Clean') as [Faces Faces']. unfold faces in *.
  rewrite E in Faces. rewrite E' in Faces'. now rewrite Faces.
Qed.

Section Nodes.
Variable l : list point.
Hypothesis all_clean : forall u, In u l -> clean u = true.

Lemma shows_clean {b C} : shows b (among l) C -> shows b clean C.
Proof. intros Shows v d [? ?%among_iff]%Shows. auto. Qed.

Lemma shows_part {b C} : shows b (among l) C -> incl (map (add b) (nodes C)) l.
Proof.
  intros Shows w (v & <- & ([u d] & <- & I)%in_map_iff)%in_map_iff.
  now apply among_iff, (Shows u d).
Qed.

Lemma shows_more b C v : shows b (among l) C -> In (add b v) l ->
  shows b (among l) ((v, threat (add b v)) :: C).
Proof.
  intros Shows I u d [[= <- <-]|]; auto. split; [|now apply among_iff].
  now apply all_clean, andb_prop in I as [[? _]%live_iff _].
Qed.

Lemma look_up {q C} : is_listed C = true -> shows (origin q) (among l) C ->
  exists q' C' groups, In (C', groups) cases /\ shows (origin q') (among l) C' /\
    (length C <= length C')%nat.
Proof.
  intros ([C' groups] & I & H)%any_iff Shows. destruct (all _ C') eqn:Within; [|easy].
  exists (add q (anchor C)), C', groups. split; auto. split; [|now apply Nat.leb_le].
  intros v d V. rewrite <- shifted_twice. apply Shows, holds_in, (each Within V).
Qed.

(* A listed cluster grows until no link leaves it. *)
Lemma grow room : forall q C groups, In (C, groups) cases -> shows (origin q) (among l) C ->
  (0 < length C)%nat -> (length l < room + length C)%nat ->
  exists part, part <> [] /\ NoDup part /\ incl part l /\ cut_off part l /\
    worth (fun v => In v part) (owed part).
Proof.
  induction room as [|room IH]; intros q C groups I Shows Some Room;
    destruct (andb_prop _ _ (each (proj2 (andb_prop _ _ checked)) I))
      as [[Once%distinct_NoDup Closed]%andb_prop Cover];
    apply (NoDup_map (add (origin q))) in Once; eauto using add_injective.
  { pose proof (NoDup_incl_length Once (shows_part Shows)) as Short.
    unfold nodes in Short. rewrite !map_length in Short. lia. }
  set (leaves u across forward := let v := next across forward u in
    linked across forward u && among l (add (origin q) v) && negb (among (nodes C) v)).
  destruct (search (fun '(u, (across, forward)) => leaves u across forward)
    (list_prod (nodes C) directions))
    as [([u [across forward]] & [Node _]%in_prod_iff & Leaves)|Stays].
  - apply andb_prop in Leaves as [[Link Next%among_iff]%andb_prop New].
    set (v := next across forward u) in *.
    pose proof (shows_more _ _ _ Shows Next) as More. set (d := threat _) in More.
    pose proof (each (each (each Closed Node) (in_both across)) (in_both forward)) as Grown.
    cbv beta zeta in Grown. rewrite Link in Grown.
    apply (fun H => each H (in_directions d)) in Grown.
    cbv beta in Grown. fold v in Grown.
    rewrite (can_join (shows_clean More)) in Grown by now destruct (among_spec (nodes C) v).
    destruct (look_up Grown More) as (q' & C' & groups' & I' & Shows' & Longer).
    apply (IH q' C' groups'); auto; cbn [length] in Longer; lia.
  - exists (map (add (origin q)) (nodes C)). split; [now destruct C|]. split; auto.
    split; [exact (shows_part Shows)|]. split.
    + intros w across forward (u & <- & Node)%in_map_iff.
      rewrite linked_shifted, next_add, in_added.
      intros Link Next%among_iff.
      specialize (Stays _ (in_prod _ _ _ _ Node (in_directions (across, forward)))).
      unfold leaves in Stays. rewrite Link, Next in Stays. now apply among_iff, negb_false_iff.
    + rewrite owed_shifted.
      apply (covers_sound games games_checked (shows_clean Shows) groups); auto.
      now intros v d [? []%andb_prop]%(shows_clean Shows).
Qed.
End Nodes.

(* The clusters are taken off one by one. *)
Theorem clean_worth l : (forall across u, 0 <= bonus across u) -> NoDup l ->
  (forall u, In u l -> clean u = true) -> worth (fun v => In v l) (owed l).
Proof.
  intros Positive. induction l as [l IH] using (induction_ltof1 _ (@length point)).
  intros Once Clean.
  assert (l = [] \/ exists u, In u l) as [->|[u I]] by (destruct l; cbn; eauto);
    [now apply worth_dead|].
  rewrite <- (field_and_home u) in I. pose proof (shows_more l Clean _ [] _ ltac:(easy) I) as Shows.
  pose proof (each (proj1 (andb_prop _ _ checked)) (home_in_homes u)) as Singles.
  destruct (look_up l (each Singles (in_directions _)) Shows)
    as (q & C & groups & Case & Shows' & Some).
  destruct (grow l Clean (length l) q C groups Case Shows' Some)
    as (part & Full & Once' & Part & Cut & Worth).
  { cbn in Some. lia. }
  apply (worth_less (p := owed part + owed (without l part))); [|now apply owed_split].
  apply (worth_union (nodes2 := fun v => In v (without l part)) _ Worth).
  - apply IH; [|now apply NoDup_filter|intros v []%in_without; auto].
    destruct part as [|v part']; [easy|]. apply (filter_shorter _ _ v (Part v (in_eq _ _))).
    apply negb_false_iff, among_iff, in_eq.
  - intros v. rewrite in_without. tauto.
  - intros v. rewrite in_without. specialize (Part v). destruct (among_spec part v); tauto.
Qed.

End Plan.
End Clusters.
