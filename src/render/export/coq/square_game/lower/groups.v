(* A group is a checked local game, laid on the threats of some live nodes. It is a system. *)
Module Groups.
Import Sums Points Tiles Systems Tables.
Local Open Scope Z_scope.

(* The tiles of the triple t are the threat of v in the direction d, either way round. *)
Definition lies_on (tile : name -> point) (t : triple) (v : point) (d : direction) : Prop :=
  tile (centre t) = middle v d /\
  (tile (first_end t) = end_x v d /\ tile (second_end t) = end_y v d \/
   tile (first_end t) = end_y v d /\ tile (second_end t) = end_x v d).

Section Group.
Context {U : units} {Scene : scene} (G : game) (tile : name -> point) (node : triple -> point).
Let positive := half_range.
Notation is_inner t := (In (centre t) (inner G)).
Hypothesis checked : check_game G = true.
Hypothesis once : NoDup (map node (triples G)).
Hypothesis laid : forall t, In t (triples G) ->
  live (node t) = true /\ lies_on tile t (node t) (way (node t)) /\
  (is_inner t -> walled (node t) = true).

Lemma prices t : In t (triples G) ->
  price (tile (first_end t)) = 2 * half /\ price (tile (centre t)) = half /\
  price (tile (second_end t)) = 2 * half.
Proof. intros (_ & (-> & [[-> ->]|[-> ->]]) & _)%laid; now autorewrite with price. Qed.

(* A walled middle belongs to one node, and has one name. *)
Lemma walled_name {t x v} : In t (triples G) -> In x (names t) -> walled v = true ->
  tile x = threat_middle v -> x = centre t /\ node t = v.
Proof.
  intros T X Walled E. assert (x = centre t) as ->.
  { apply (f_equal price) in E. rewrite price_middle in E. apply prices in T.
    destruct X as [<-|[<-|[<-|[]]]]; auto; lia. }
  split; auto. destruct (laid t T) as (? & [? _] & _). apply walled_own; congruence.
Qed.

Lemma inner_name {t x t'} : In t (triples G) -> In x (names t) -> In t' (triples G) ->
  is_inner t' -> tile x = tile (centre t') -> x = centre t'.
Proof.
  intros T X T' Inner. destruct (laid t' T') as (_ & [-> _] & Walled).
  intros [-> E]%(walled_name T X (Walled Inner)). f_equal.
  now apply (NoDup_map_injective node (triples G)).
Qed.

(* The state has all active names and all threats, and each of its inner names is active. *)
Definition describes (s : state) (active obstructed : set) : Prop := forall t, In t (triples G) ->
  (forall x, In x (names t) -> active (tile x) = true -> In x (fst s)) /\
  (is_inner t -> In (centre t) (fst s) -> active (tile (centre t)) = true) /\
  (active (tile (first_end t)) = true -> active (tile (second_end t)) = true ->
   obstructed (tile (centre t)) = false -> In t (snd s)).

Section Later.
Context {s : state} {active obstructed active' obstructed' : set}.
Hypothesis before : describes s active obstructed.
Hypotheses (fewer : subset active' active) (more : subset obstructed obstructed').

Lemma describes_still :
  (forall t, In t (triples G) -> is_inner t ->
     active (tile (centre t)) = true -> active' (tile (centre t)) = true) ->
  describes s active' obstructed'.
Proof.
  intros Spared t T. destruct (before t T) as (? & ? & ?). repeat split; eauto 6 using subset_false.
Qed.

Lemma describes_taken xs : (forall x, In x xs -> active' (tile x) = false) ->
  (forall t, In t (triples G) -> is_inner t -> ~ In (centre t) xs ->
     active (tile (centre t)) = true -> active' (tile (centre t)) = true) ->
  describes (taken s xs) active' obstructed'.
Proof.
  intros Gone Spared t T. destruct (before t T) as (Names & Inner & Threat).
  assert (Left : forall x, active' (tile x) = true -> ~ In x xs) by (intros x A I%Gone; congruence).
  unfold taken. cbn [fst snd]. split; [|split].
  - intros x X A. rewrite filter_In, has_not. auto.
  - rewrite filter_In, has_not. intros I []. auto.
  - intros First Second Free%(subset_false _ _ _ more). rewrite filter_In, andb_true_iff, !has_not.
    auto 6.
Qed.
End Later.

Lemma describes_obstructed {s active obstructed t x} : describes s active obstructed ->
  In t (triples G) -> In x (names t) ->
  describes (Tables.obstructed s x) (minus active (same (tile x)))
    (plus obstructed (same (tile x))).
Proof.
  intros Before T X.
  assert (Taken : describes (taken s [x]) (minus active (same (tile x)))
    (plus obstructed (same (tile x)))).
  { apply (describes_taken Before); auto.
    - intros y [<-|[]]. unfold minus. rewrite same_refl. apply andb_false_r.
    - intros t' T' Inner Other A. apply minus_iff. split; auto. apply not_true_iff_false.
      intros E%same_iff%(inner_name T X T' Inner). apply Other. now left. }
  intros t' T'. destruct (Taken t' T') as (Names & Inner & Threat). split; [exact Names|].
  split; [exact Inner|]. intros First Second Free. apply filter_In. split; [now apply Threat|].
  destruct (N.eqb_spec (centre t') x) as [E|]; auto.
  unfold plus in Free. now rewrite E, same_refl, orb_true_r in Free.
Qed.

(* The system: some row describes the position, and has this potential and heat. *)
Let nodes v := In v (map node (triples G)).
Let R : claim := fun active obstructed p h =>
  exists r, In r (table G) /\ describes (at_state r) active obstructed /\ p = potential r /\
    h = heat r.

Lemma row_claims r active obstructed : In r (table G) -> describes (at_state r) active obstructed ->
  R active obstructed (potential r) (heat r).
Proof. now exists r. Qed.

(* A block that hits the threat of t takes nothing of value but tiles of t. *)
Lemma block_at {active B u d t} : subset active active0 -> block B u d -> In t (triples G) ->
  hits active B (node t) = true ->
  let takes x := active (tile x) && B (tile x) in
  B (tile (centre t)) = true /\
  stock active <= stock (minus active B) + only (takes (first_end t)) (2 * half)
    + only (takes (second_end t)) (2 * half) + only (active (tile (centre t))) half /\
  forall t', In t' (triples G) -> is_inner t' -> centre t' <> centre t ->
    active (tile (centre t')) = true -> minus active B (tile (centre t')) = true.
Proof.
  intros Active Block T Hit.
  destruct (hits_within Active Block Hit) as (_ & _ & Middle & _ & Within).
  destruct (laid t T) as (_ & [Centre Ends] & _). rewrite <- Centre in *.
  assert (Named : forall s, active s = true -> B s = true ->
    price s = 0 \/ In s (map tile (names t))).
  { intros s A Takes. specialize (Within s A Takes). cbn [In map names] in *.
    destruct Ends as [[-> ->]|[-> ->]]; tauto. }
  split; auto. split.
  - rewrite (weigh_minus price active B _ tiles_once price_nonnegative Named).
    destruct (prices t T) as (PF & PC & PS). unfold weigh at 2. cbn [sum map names].
    rewrite PF, PC, PS, Middle, andb_true_r. lia.
  - intros t' T' Inner Other A. apply minus_iff. split; auto. apply not_true_iff_false.
    intros [Free|(x & E & X)%in_map_iff]%(Named _ A); [apply prices in T'; lia|].
    destruct (laid t' T') as (_ & [Centre' _] & Walled). pose proof (inner_name T X T' Inner E).
    rewrite Centre' in E. apply (walled_name T X (Walled Inner)) in E as [? _]. congruence.
Qed.

Lemma group_when_hit active obstructed p h B u d v :
  R active obstructed p h -> subset active active0 ->
  block B u d -> avoids B obstructed -> nodes v -> hits active B v = true ->
  exists p' h', R (minus active B) obstructed p' h' /\
    p + stock active <= p' + stock (minus active B) + 2 * half + h.
Proof.
  intros (r & I & State & -> & ->) Active Block Avoids (t & <- & T)%in_map_iff Hit.
  destruct (block_at Active Block T Hit) as (Middle & Loss & Spared).
  destruct (row_is_sound G checked r I) as (Heat & _ & Attack), (State t T) as (Names & _ & Threat).
  assert (Has : forall x, In x (names t) -> active (tile x) = true ->
    has (fst (at_state r)) x = true).
  { intros x X A. now apply has_iff, Names. }
  set (first := active (tile (first_end t)) && _) in Loss.
  set (second := active (tile (second_end t)) && _) in Loss.
  pose proof (andb_prop _ _ : first = true -> _) as First.
  pose proof (andb_prop _ _ : second = true -> _) as Second. clearbody first second.
  specialize (Attack t first second T). unfold check_attack in Attack.
  destruct matters eqn:Matters; unfold matters in Matters.
  - apply listed_row in Attack as (r' & I' & Next & Drop). exists (potential r'), (heat r'). split.
    + apply row_claims; auto. rewrite Next. apply (describes_taken State); auto.
      * unfold minus. intros x [->|[[[_ E]%First ->]|[[_ E]%Second ->]]]%in_attack;
          rewrite ?Middle, ?E; apply andb_false_r.
      * intros t' T' Inner Other. apply Spared; auto. contradict Other. now left.
    + replace (first && _) with first in Drop by (destruct first; auto; rewrite Has; cbn; tauto).
      replace (second && _) with second in Drop by (destruct second; auto; rewrite Has; cbn; tauto).
      destruct (active (tile (centre t))) eqn:A;
        [rewrite Has in Drop by (cbn; auto)|destruct has in Drop];
        cbn [only] in *; lia.
  - assert (One : first && second = false).
    { destruct first, second; auto. cbn in Matters. destruct in_dec as [|Gone]; [easy|].
      destruct Gone. apply Threat; intuition. }
    rewrite One in Matters. exists (potential r), (heat r). split.
    + apply row_claims; auto. apply (describes_still State); auto. intros t' T' Inner A.
      apply Spared; auto. intros E. rewrite E in *.
      rewrite (proj2 (has_iff _ _) Inner), Has in Matters; cbn; auto. easy.
    + destruct first, second, (active (tile (centre t))); try easy; cbn [only] in Loss; lia.
Qed.

Lemma without_move {s active obstructed p} : describes s active obstructed -> snd s = [] ->
  p <= half * Z.of_nat (length (filter (is_lone G s) (triples G))) ->
    cold nodes active obstructed p.
Proof.
  intros State None Few. split.
  - intros v (t & <- & T)%in_map_iff _ X Y Free. destruct (State t T) as (_ & _ & Threat).
    rewrite None in Threat. destruct (laid t T) as (_ & (? & [[]|[]]) & _); apply Threat;
      congruence.
  - exists (map node (filter (is_lone G s) (triples G))). split; [now apply NoDup_map_filter|].
    split; [now rewrite map_length|]. intros v (t & <- & [T Lone]%filter_In)%in_map_iff.
    unfold is_lone in Lone. rewrite !andb_true_iff, !has_not, !has_iff in Lone.
    destruct Lone as [[[Inner Centre] First] Second], (State t T) as (Names & Exact & _).
    assert (Gone : forall x, In x (names t) -> ~ In x (fst s) -> active (tile x) = false).
    { intros x X Out. apply not_true_iff_false. auto. }
    apply Gone in First, Second; [|cbn; auto..]. split; [now apply in_map|].
    destruct (laid t T) as (_ & (<- & [[<- <-]|[<- <-]]) & Walled); auto.
Qed.

(* The constructor drops moves whose tiles are taken, until he finds one or the state is cold. *)
Lemma group_cold_or_hot active obstructed r :
  In r (table G) -> describes (at_state r) active obstructed ->
  exists p h, potential r <= p /\ R active obstructed p h /\
    (cold nodes active obstructed p /\ h = half \/ hot nodes R active obstructed p h).
Proof.
  induction r as [r IH] using (induction_ltof1 _ (fun r => length (fst (at_state r)))).
  intros I State.
  pose proof (row_claims r _ _ I State) as Claim.
  destruct (row_is_sound G checked r I) as (_ & Move & _). unfold check_move in Move.
  destruct (move r) as [x|]; rewrite !andb_true_iff in Move.
  2: { destruct Move as [[None%Nat.eqb_eq%length_zero_iff_nil ?] ?].
       exists (potential r), (heat r). split; [lia|]. split; auto.
       left. split; [apply (without_move State None)|]; lia. }
  destruct Move
    as [[[Held%has_iff (t & T & X%has_iff)%any_iff] (r' & I' & Next & Gain)%listed_row] Skip].
  assert (Middle : is_middle G x = true -> exists t', In t' (triples G) /\ centre t' = x).
  { intros (t' & T' & E%N.eqb_eq)%any_iff. eauto. }
  destruct (active (tile x)) eqn:A.
  - exists (potential r), (heat r). split; [lia|]. split; auto.
    right. exists (tile x), (potential r'), (heat r'). split; auto. split; [|split].
    + intros v Walled E. destruct (walled_name T X Walled (eq_sym E)) as [_ <-]. now apply in_map.
    + apply row_claims; auto. rewrite Next. exact (describes_obstructed State T X).
    + destruct (is_middle G x); [|pose proof (price_range (tile x)); lia].
      destruct Middle as (t' & T'%prices & <-); auto. lia.
  - destruct (has (inner G) x && is_middle G x) eqn:Inner.
    { apply andb_prop in Inner as [Inner%has_iff (t' & T' & <-)%Middle].
      destruct (State t' T') as (_ & Exact & _). now rewrite Exact in A. }
    apply listed_row in Skip as (r2 & I2 & Dropped & Harmless).
    destruct (IH r2) as (p & h & ? & ?); auto; unfold ltof; rewrite ?Dropped.
    + apply (filter_shorter _ _ x Held), negb_false_iff, has_iff, in_eq.
    + apply (describes_taken State); auto. now intros y [<-|[]].
    + exists p, h. split; [lia|auto].
Qed.

Theorem group_worth r : In r (table G) -> at_state r = start G ->
  (forall t, In t (triples G) -> is_inner t -> active0 (tile (centre t)) = true) ->
  worth nodes (potential r).
Proof.
  intros I Start Inner. exists R, (potential r), (heat r). split; [split|split; [|lia]].
  - intros * (r' & I' & _ & _ & ->). now apply (row_is_sound G).
  - intros * (r' & I' & State & -> & ->) Active Obstructed Spared. apply row_claims; auto.
    apply (describes_still State); auto. intros t T Is.
    destruct (laid t T) as (_ & [-> _] & Walled).
    apply Spared; auto. now apply in_map.
  - exact group_when_hit.
  - intros * (r' & I' & State & -> & _). now apply group_cold_or_hot.
  - apply row_claims; auto. rewrite Start. intros t T. destruct (start_is_full G checked t T). auto.
Qed.

End Group.
End Groups.
