(* The middle phase: a system of all the live nodes gives the constructor a strategy. *)
Module Middle.
Import Sums Points Tiles Board Systems.
Local Open Scope Z_scope.

(* The active tiles after some blocks. *)
Definition after (blocks : list set) (active : set) : set :=
  fold_right (fun B active => minus active B) active blocks.

Lemma after_iff blocks active t :
  after blocks active t = true <-> active t = true /\ forall B, In B blocks -> B t = false.
Proof.
  rewrite <- Forall_forall. induction blocks as [|B blocks IH]; cbn [after fold_right];
    [intuition|].
  fold (after blocks active). rewrite minus_iff, IH, Forall_cons_iff. tauto.
Qed.

Section Scene.
Context {U : units} {Scene : scene} (m n : Q) (nodes : list point).
Let positive := half_range.
Hypothesis complete : forall v, live v = true -> In v nodes.

Lemma when_cold {active obstructed p} k : cold (fun v => In v nodes) active obstructed p ->
  subset active active0 -> subset obstructed0 obstructed ->
  reaches (stock active + p) k -> forces m n k Constructor active obstructed.
Proof.
  intros (Quiet & lone & Once & Few & Lone) Active Obstructed Enough.
  set (middles := map (fun v => threat_middle v) lone).
  apply (Closing.closing m n tiles (among middles) active obstructed);
    auto using tiles_once, in_tiles.
  - intros t (v & <- & _)%among_iff%in_map_iff. apply price_middle.
  - intros u d (v & E & (_ & Walled & _ & X & Y)%Lone)%among_iff%in_map_iff.
    destruct (walled_live v Walled) as (_ & WX & WY).
    destruct (same_middle _ _ _ _ (eq_sym E)) as [[-> | ->] [-> | ->]]; eauto using subset_false.
  - intros u d X Y Even Odd. destruct (threat_live u d) as [Live ->]; eauto using subset_false.
  - set (extra t := only (active t && among middles t) half).
    assert (weigh tiles (Closing.worth (among middles)) active = stock active + sum extra tiles).
    { unfold weigh, Closing.worth, extra. rewrite <- sum_add. apply sum_ext. intros t _.
      now destruct (active t). }
    assert (All : forall t, In t middles -> active t = true).
    { intros t (v & <- & V%Lone)%in_map_iff. tauto. }
    assert (Counted : sum extra middles <= sum extra tiles).
    { apply sum_support; auto using in_tiles;
        [intros t; unfold extra; destruct (_ && _); cbn; lia|].
      apply NoDup_map; auto. intros u v (_ & Walled & _)%Lone (_ & ? & _)%Lone.
      apply walled_own; auto. now apply walled_live. }
    rewrite (sum_ext extra (fun _ => half)), sum_const in Counted.
    + unfold middles in Counted at 1. rewrite map_length in Counted. lia.
    + intros t T. unfold extra. now rewrite All, (proj2 (among_iff _ _) T).
Qed.

Section System.
Context {R : claim} (System : system (fun v => In v nodes) R).

(* A block that hits no node takes at most a general and an odd tile. *)
Lemma any_block {active obstructed p h B u d} : R active obstructed p h ->
  subset active active0 -> subset obstructed0 obstructed -> block B u d -> avoids B obstructed ->
  exists p' h', R (minus active B) obstructed p' h' /\
    p + stock active <= p' + stock (minus active B) + 2 * half + h.
Proof.
  intros C Active Obstructed Block Avoids.
  destruct (search (hits active B) nodes) as [(v & V & Hit)|Miss].
  { exact (when_hit System C Active Block Avoids V Hit). }
  exists p, h. split; [apply (elsewhere System C); auto using spared|].
  pose proof (heat_range System C).
  pose proof (weigh_block price active tiles_once price_nonnegative (price_even u) Block) as Loss.
  cbv beta zeta in Loss. autorewrite with price in Loss.
  enough (active (end_x u d) && B (end_x u d) && (active (end_y u d) && B (end_y u d)) <> true).
  { destruct (active (end_x u d) && _), (active (end_y u d) && _), (active (middle u d) && _);
      cbn [only] in Loss; try easy; lia. }
  intros Two. pose proof Two as [[X BX]%andb_prop [Y BY]%andb_prop]%andb_prop.
  destruct (proj2 Block BX BY) as [Even _], (threat_live u d) as [Live ->];
    eauto using subset_false.
  specialize (Miss u (complete u Live)). unfold hits in Miss. now rewrite Live, Two in Miss.
Qed.

Lemma play k : forall active obstructed p h, R active obstructed p h ->
  subset active active0 -> subset obstructed0 obstructed ->
  (reaches (stock active + p) k -> forces m n k Constructor active obstructed) /\
  (reaches (stock active + p - h) k -> forces m n k Destructor active obstructed).
Proof.
  induction k as [|k IH]; intros * C Active Obstructed; [auto using forces_zero|].
  assert (First : reaches (stock active + p) (S k) ->
    forces m n (S k) Constructor active obstructed).
  { intros Enough.
    destruct (cold_or_hot System C)
      as (p1 & h1 & ? & _ & [[Cold _]|(t & p2 & h2 & T & _ & C2 & ?)]).
    - apply (when_cold _ Cold); auto. lia.
    - apply (obstruct _ _ t T), (IH _ _ _ _ C2); auto.
      pose proof (weigh_minus_one price active t tiles_once price_nonnegative). lia. }
  split; auto. intros Enough. pose proof (heat_range System C). apply answer; [apply First; lia|].
  intros B u d Block Avoids.
  destruct (any_block C Active Obstructed Block Avoids) as (p' & h' & C' & Loss).
  apply (IH _ _ _ _ C'); auto. lia.
Qed.
End System.

(* What it costs that the destructor is to move. *)
Definition handicap (turn : player) : Z :=
  match turn with Constructor => 0 | Destructor => hottest end.

(* The blocks that were put off in the opening are played first. Each costs a move and a heat. *)
Theorem from_the_scene p blocks k turn : worth (fun v => In v nodes) p ->
  (forall B, In B blocks -> (exists u d, block B u d) /\ avoids B obstructed0) ->
  reaches (stock active0 + p - handicap turn - (2 * half + hottest) * Z.of_nat (length blocks)) k ->
  forces m n k turn (after blocks active0) obstructed0.
Proof.
  intros (R & p0 & h0 & System & Start & ?) Blocks Enough.
  assert (Active : forall blocks, subset (after blocks active0) active0)
    by now intros ? t []%after_iff.
  assert (exists p' h', R (after blocks active0) obstructed0 p' h' /\ p0 + stock active0 <=
    p' + stock (after blocks active0) + (2 * half + hottest) * Z.of_nat (length blocks))
    as (p' & h' & C & Loss).
  { clear Enough. induction blocks as [|B blocks IH]; cbn [after fold_right length].
    - exists p0, h0. split; auto. lia.
    - destruct IH as (p1 & h1 & C1 & ?); auto using in_cons. pose proof (heat_range System C1).
      destruct (Blocks B (in_eq _ _)) as [(u & d & Block) Avoids].
      destruct (any_block System C1 (Active _) (subset_refl _) Block Avoids) as (p2 & h2 & C2 & ?).
      exists p2, h2. unfold after in *. split; auto. lia. }
  pose proof (heat_range System C).
  destruct turn; apply (play System k _ _ _ _ C); auto; cbn [handicap] in Enough; lia.
Qed.

End Scene.
End Middle.
