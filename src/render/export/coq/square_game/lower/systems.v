(* Systems of local games, on the position that the opening leaves. *)
Module Systems.
Import Sums Points Tiles.
Local Open Scope Z_scope.

(* No node is active. The destructor can take two generals at once only at the threat of a live
   node v: the two ends of its quad in the direction [way v]. If v is walled, the middle of that
   quad has no other active neighbour. *)
Class scene := {
  tiles : list point; active0 : set; obstructed0 : set; live : set; walled : set;
  way : point -> direction;
  tiles_once : NoDup tiles;
  in_tiles : forall t, active0 t = true -> In t tiles;
  walled_live : forall v, walled v = true ->
    live v = true /\ active0 (wall_x v (way v)) = false /\ active0 (wall_y v (way v)) = false;
  threat_live : forall u d, active0 (end_x u d) = true -> active0 (end_y u d) = true ->
    obstructed0 (even_tile u) = false -> live u = true /\ d = way u;
  walled_own : forall u v, walled v = true -> live u = true ->
    middle u (way u) = middle v (way v) -> u = v }.

(* The ends and the middle of the threat of v. *)
Notation threat_x v := (end_x v (way v)).
Notation threat_y v := (end_y v (way v)).
Notation threat_middle v := (middle v (way v)).

(* The price of the active tiles. *)
Notation stock := (weigh tiles price).

Section Scene.
Context {U : units} {Scene : scene}.
Let positive := half_range.

(* The block B takes both ends of the threat of v, or its walled middle. *)
Definition hits (active B : set) (v : point) : bool :=
  let takes t := active t && B t in
  live v && (takes (threat_x v) && takes (threat_y v) || walled v && takes (threat_middle v)).

Lemma hits_within {active B u d v} : subset active active0 -> block B u d ->
  hits active B v = true ->
  live v = true /\ threat_middle v = middle u d /\ B (threat_middle v) = true /\
  (v = u \/ walled v = true) /\
  forall t, active t = true -> B t = true ->
    price t = 0 \/ In t [threat_x v; threat_y v; threat_middle v].
Proof.
  intros Active [Within Full] Hit. unfold hits in Hit.
  rewrite andb_true_iff, orb_true_iff, !andb_true_iff in Hit.
  destruct Hit as [Live [[[_ X] [_ Y]]|(Walled & _ & M)]].
  - destruct (same_ends v (way v) u d) as [-> <-]; auto using quad_end_x, quad_end_y.
    repeat split; auto; [now apply Full|]. intros t _ [<-|T]%Within; auto using price_even.
  - assert (E := quad_middle _ _ _ _ (Within _ M)). repeat split; auto.
    destruct (walled_live v Walled) as (_ & WX & WY), (same_middle _ _ _ _ (eq_sym E)) as [X Y].
    intros t A%Active [<-|[T|[T|[T|[]]]]]%Within; [auto using price_even|right; cbn [In]..];
      intuition congruence.
Qed.

Lemma hits_unique {active B u d v w} : subset active active0 -> block B u d ->
  hits active B v = true -> hits active B w = true -> v = w.
Proof.
  intros Active Block V W.
  destruct (hits_within Active Block V) as (? & ? & _ & [|] & _),
    (hits_within Active Block W) as (? & ? & _ & [|] & _);
    solve [congruence|apply walled_own; congruence|symmetry; apply walled_own; congruence].
Qed.

Lemma spared active B v : hits active B v = false -> walled v = true ->
  active (threat_middle v) = true -> minus active B (threat_middle v) = true.
Proof.
  unfold hits, minus. intros Miss Walled A. rewrite (proj1 (walled_live v Walled)), Walled, A in *.
  apply orb_false_iff in Miss as [_ Miss]. cbn in Miss. now rewrite Miss.
Qed.

(* In a position of active and obstructed tiles, some nodes have the potential p and the heat h. *)
Definition claim := set -> set -> Z -> Z -> Prop.

(* They have no threat left, and p counts only lone middles. *)
Definition cold (nodes : point -> Prop) (active obstructed : set) (p : Z) : Prop :=
  (forall v, nodes v -> live v = true -> active (threat_x v) = true -> active (threat_y v) = true ->
     obstructed (threat_middle v) = false -> False) /\
  exists lone, NoDup lone /\ p <= half * Z.of_nat (length lone) /\ forall v, In v lone ->
    nodes v /\ walled v = true /\ active (threat_middle v) = true /\
    active (threat_x v) = false /\ active (threat_y v) = false.

(* The constructor has a move that gains the heat, and takes no walled middle of another node. *)
Definition hot (nodes : point -> Prop) (R : claim) (active obstructed : set) (p h : Z) : Prop :=
  exists t p' h', active t = true /\
    (forall v, walled v = true -> threat_middle v = t -> nodes v) /\
    R (minus active (same t)) (plus obstructed (same t)) p' h' /\
    p + price t + Z.max h h' <= p' + 2 * half.

(* A claim that the constructor can keep up. *)
Record system (nodes : point -> Prop) (R : claim) : Prop := {
  heat_range : forall active obstructed p h, R active obstructed p h -> half <= h <= hottest;
  (* Play elsewhere does no harm, if it spares the walled middles. *)
  elsewhere : forall active obstructed active' obstructed' p h, R active obstructed p h ->
    subset active' active -> subset obstructed obstructed' ->
    (forall v, nodes v -> walled v = true ->
       active (threat_middle v) = true -> active' (threat_middle v) = true) ->
    R active' obstructed' p h;
  (* A block that hits one of the nodes gains at most the heat. *)
  when_hit : forall active obstructed p h B u d v, R active obstructed p h ->
    subset active active0 ->
    block B u d -> avoids B obstructed -> nodes v -> hits active B v = true ->
    exists p' h', R (minus active B) obstructed p' h' /\
      p + stock active <= p' + stock (minus active B) + 2 * half + h;
  cold_or_hot : forall active obstructed p h, R active obstructed p h ->
    exists p' h', p <= p' /\ R active obstructed p' h' /\
      (cold nodes active obstructed p' /\ h' = half \/ hot nodes R active obstructed p' h') }.
Global Arguments heat_range {nodes R} _ {active obstructed p h}.
Global Arguments elsewhere {nodes R} _ {active obstructed active' obstructed' p h}.
Global Arguments when_hit {nodes R} _ {active obstructed p h B u d v}.
Global Arguments cold_or_hot {nodes R} _ {active obstructed p h}.

(* The nodes have a system that starts with a potential of at least p. *)
Definition worth (nodes : point -> Prop) (p : Z) : Prop :=
  exists R p' h, system nodes R /\ R active0 obstructed0 p' h /\ p <= p'.

Lemma worth_less {nodes p q} : worth nodes p -> q <= p -> worth nodes q.
Proof. intros (R & p' & h & ? & ? & ?) ?. exists R, p', h. intuition lia. Qed.

Lemma worth_dead (nodes : point -> Prop) : (forall v, nodes v -> live v = false) -> worth nodes 0.
Proof.
  intros Dead. exists (fun _ _ p h => p = 0 /\ h = half), 0, half. split; [|lia].
  split; auto; try lia.
  - intros * _ _ _ _ V%Dead. unfold hits. now rewrite V.
  - intros * [-> ->]. exists 0, half. repeat split; try lia. left. repeat split.
    + intros v V%Dead. congruence.
    + exists []. split; [constructor|]. split; [cbn [length]; lia|easy].
Qed.

(* Two systems on different nodes make one: the potentials add up, and the greater heat counts. *)
Section Sum.
Variables (nodes : point -> Prop) (R : claim).

Definition parts (nodes1 nodes2 : point -> Prop) (R1 R2 : claim) : Prop :=
  system nodes1 R1 /\ system nodes2 R2 /\
  (forall v, nodes1 v -> nodes2 v -> False) /\ (forall v, nodes v <-> nodes1 v \/ nodes2 v) /\
  forall active obstructed p1 h1 p2 h2, R1 active obstructed p1 h1 -> R2 active obstructed p2 h2 ->
    R active obstructed (p1 + p2) (Z.max h1 h2).

Lemma parts_swap {nodes1 nodes2 R1 R2} : parts nodes1 nodes2 R1 R2 -> parts nodes2 nodes1 R2 R1.
Proof.
  intros (? & ? & ? & Union & ?). do 3 (split; eauto). split; intros; [rewrite Union; tauto|].
  rewrite Z.add_comm, Z.max_comm. auto.
Qed.

Lemma hit_in_first {nodes1 nodes2 R1 R2 active obstructed p1 h1 p2 h2 B u d v} :
  parts nodes1 nodes2 R1 R2 -> R1 active obstructed p1 h1 -> R2 active obstructed p2 h2 ->
  subset active active0 -> block B u d -> avoids B obstructed -> nodes1 v ->
    hits active B v = true ->
  exists p' h', R (minus active B) obstructed p' h' /\
    p1 + p2 + stock active <= p' + stock (minus active B) + 2 * half + Z.max h1 h2.
Proof.
  intros (S1 & S2 & Disjoint & _ & Join) C1 C2 Active Block Avoids V Hit.
  destruct (when_hit S1 C1 Active Block Avoids V Hit) as (p' & h' & C & Loss).
  exists (p' + p2), (Z.max h' h2). split; [apply Join; auto|lia].
  apply (elsewhere S2 C2); auto. intros w W. apply spared, not_true_iff_false.
  intros <-%(hits_unique Active Block Hit). eauto.
Qed.

Lemma hot_in_first {nodes1 nodes2 R1 R2 active obstructed p1 h1 p2 h2} :
  parts nodes1 nodes2 R1 R2 -> hot nodes1 R1 active obstructed p1 h1 ->
    R2 active obstructed p2 h2 ->
  h2 <= h1 -> hot nodes R active obstructed (p1 + p2) (Z.max h1 h2).
Proof.
  intros (S1 & S2 & Disjoint & Union & Join) (t & p' & h' & T & Own & C & Gain) C2 Hotter.
  exists t, (p' + p2), (Z.max h' h2). repeat split; auto; [intros; apply Union; auto| |lia].
  apply Join; auto. apply (elsewhere S2 C2); auto. intros v V Walled A. apply minus_iff.
  split; auto.
  destruct (same_spec t (threat_middle v)); auto. exfalso. eauto.
Qed.

Lemma cold_in_both {nodes1 nodes2 R1 R2 active obstructed p1 p2} : parts nodes1 nodes2 R1 R2 ->
  cold nodes1 active obstructed p1 -> cold nodes2 active obstructed p2 ->
  cold nodes active obstructed (p1 + p2).
Proof.
  intros (_ & _ & Disjoint & Union & _) (? & lone1 & ? & ? & Lone1) (? & lone2 & ? & ? & Lone2).
  split; [intros v [V|V]%Union; eauto|]. exists (lone1 ++ lone2). split; [|split].
  - apply NoDup_app; auto. intros v [? _]%Lone1 [? _]%Lone2. eauto.
  - rewrite app_length. lia.
  - intros v [V%Lone1|V%Lone2]%in_app_iff; rewrite Union; tauto.
Qed.
End Sum.

Lemma worth_union {nodes1 nodes2 : point -> Prop} {p q} (nodes : point -> Prop) :
  worth nodes1 p -> worth nodes2 q -> (forall v, nodes1 v -> nodes2 v -> False) ->
  (forall v, nodes v <-> nodes1 v \/ nodes2 v) -> worth nodes (p + q).
Proof.
  intros (R1 & p0 & h0 & S1 & Start1 & ?) (R2 & q0 & k0 & S2 & Start2 & ?) Disjoint Union.
  set (R active obstructed p h := exists p1 h1 p2 h2,
    R1 active obstructed p1 h1 /\ R2 active obstructed p2 h2 /\ p = p1 + p2 /\ h = Z.max h1 h2).
  assert (Parts : parts nodes R nodes1 nodes2 R1 R2) by (do 4 (split; auto); unfold R; eauto 9).
  pose proof (parts_swap _ _ Parts) as Swapped. pose proof Parts as (_ & _ & _ & _ & Join).
  exists R, (p0 + q0), (Z.max h0 k0). split; [|split; [auto|lia]].
  split; intros * (p1 & h1 & p2 & h2 & C1 & C2 & -> & ->).
  - apply (heat_range S1) in C1. apply (heat_range S2) in C2. lia.
  - intros Active Obstructed Spared.
    apply Join; [apply (elsewhere S1 C1)|apply (elsewhere S2 C2)]; auto;
      intros v V; apply Spared, Union; auto.
  - intros Active Block Avoids [V|V]%Union Hit.
    + exact (hit_in_first _ _ Parts C1 C2 Active Block Avoids V Hit).
    + rewrite (Z.add_comm p1), Z.max_comm.
      exact (hit_in_first _ _ Swapped C2 C1 Active Block Avoids V Hit).
  - destruct (cold_or_hot S1 C1) as (q1 & k1 & ? & D1 & State1).
    destruct (cold_or_hot S2 C2) as (q2 & k2 & ? & D2 & State2).
    pose proof (heat_range S1 D1). pose proof (heat_range S2 D2).
    exists (q1 + q2), (Z.max k1 k2). split; [lia|]. split; [auto|].
    pose proof (fun Hot => hot_in_first _ _ (p1 := q1) (h1 := k1) Parts Hot D2) as First.
    pose proof (fun Hot => hot_in_first _ _ (p1 := q2) (h1 := k2) Swapped Hot D1) as Second.
    rewrite Z.add_comm, Z.max_comm in Second.
    destruct State1 as [[Cold1 ?]|Hot1], State2 as [[Cold2 ?]|Hot2].
    + left. split; [exact (cold_in_both _ _ Parts Cold1 Cold2)|lia].
    + right. apply Second; auto. lia.
    + right. apply First; auto. lia.
    + destruct (Z.le_ge_cases k1 k2); auto.
Qed.

End Scene.
End Systems.
