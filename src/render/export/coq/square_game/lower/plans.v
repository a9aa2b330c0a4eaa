(* The constructor's plan: pairs and windows of nodes, which repeat over the plane. *)
Module Plans.
Import Sums Points Tiles.
Local Open Scope Z_scope.

(* The neighbour of a node, across or upright, forward or back. *)
Definition next (across forward : bool) (u : point) : point :=
  if across then (fst u + sign forward, snd u) else (fst u, snd u + sign forward).

Lemma next_back across forward u : next across (negb forward) (next across forward u) = u.
Proof. destruct across, forward; unfold next; geometry. Qed.

Lemma next_add across forward b u : next across forward (add b u) = add b (next across forward u).
Proof. destruct across; unfold next; geometry. Qed.

(* Nodes with their shares. They lie in the periods from [low] to [high], and [least] bounds from
   below what the lost ones among them are worth. *)
Record window := Window { shares : list (point * Z); least : Z; low : point; high : point }.

(* An edge between lost nodes of a window is worth [beta]. Local games must be worth [per_node] for
   each lost node, and pay for those edges. *)
Class plan := {
  period : Z; pairs : list (point * point); windows : list window; beta : Z; per_node : Z;
  has_period : (0 <? period) = true }.

Section Plan.
Context {Plan : plan}.
Let positive := proj1 (Z.ltb_lt _ _) has_period.

(* Each node is [add (origin (field u)) (home u)]. *)
Definition origin (q : point) : point := (period * fst q, period * snd q).
Definition field (u : point) : point := (fst u / period, snd u / period).
Definition home (u : point) : point := (fst u mod period, snd u mod period).
Definition homes : list point := grid period period.

Lemma field_and_home u : add (origin (field u)) (home u) = u.
Proof.
  destruct u. apply point_eq. cbn [origin field home fst snd]. now rewrite <- !Z_div_mod_eq_full.
Qed.

Lemma home_in_homes u : In (home u) homes.
Proof. apply in_grid. split; now apply Z.mod_pos_bound. Qed.

Lemma home_shifted q u : home (add (origin q) u) = home u.
Proof.
  unfold home. cbn [add origin fst snd].
  now rewrite !(Z.add_comm (period * _)), !(Z.mul_comm period), !Z_mod_plus_full.
Qed.

Lemma shifted_twice q q' u : add (origin q) (add (origin q') u) = add (origin (add q q')) u.
Proof. unfold origin. geometry. Qed.

Lemma from_home (P : point -> Prop) : (forall q h, In h homes -> P (add (origin q) h)) ->
  forall u, P u.
Proof. intros H u. rewrite <- (field_and_home u). apply H, home_in_homes. Qed.

(* A node that is in no pair is its own partner. *)
Definition partner (u : point) : point :=
  let ordered := flat_map (fun '(v, w) => [(v, w); (w, v)]) pairs in
  match find (fun pair => same (home (fst pair)) (home u)) ordered with
  | Some (v, w) => add u (fst w - fst v, snd w - snd v)
  | None => u
  end.

Lemma partner_shifted q u : partner (add (origin q) u) = add (origin q) (partner u).
Proof.
  unfold partner. rewrite home_shifted. destruct find as [[v w]|]; auto. generalize (origin q).
  intros b. geometry.
Qed.

(* The sum of the numbers that are given to copies of u. *)
Definition load (terms : list (point * Z)) (u : point) : Z :=
  sum (fun term => only (same (home (fst term)) (home u)) (snd term)) terms.

Definition members (W : window) : list point := map fst (shares W).

(* The edges of a window along one axis, each by its first node. *)
Definition edges (across : bool) (W : window) : list (point * Z) :=
  map (fun u => (u, beta)) (filter (fun u => among (members W) (next across true u)) (members W)).

(* What all windows together give to a node, and to the edge from it to the next. *)
Definition share : point -> Z := load (flat_map shares windows).
Definition bonus (across : bool) : point -> Z := load (flat_map (edges across) windows).

Lemma share_shifted q u : share (add (origin q) u) = share u.
Proof. unfold share, load. now rewrite home_shifted. Qed.

Lemma bonus_shifted across q u : bonus across (add (origin q) u) = bonus across u.
Proof. unfold bonus, load. now rewrite home_shifted. Qed.

(* No node is in two pairs, no edge is in two windows, and no node has too great a share. *)
Definition check_plan {U : units} : bool :=
  all (fun u => same (partner (partner u)) u && (share u <=? per_node + 2 * hottest - 5 * half) &&
    all (fun across => (0 <=? bonus across u) && (bonus across u <=? beta)) both) homes.

Lemma plan_is_sound {U : units} : check_plan = true -> forall u,
  partner (partner u) = u /\ share u <= per_node + 2 * hottest - 5 * half /\
  forall across, 0 <= bonus across u <= beta.
Proof.
  intros Checked. apply from_home. intros q h H. pose proof (each Checked H) as Home.
  cbv beta in Home. rewrite !andb_true_iff, same_iff in Home. destruct Home as [[Back Share] Bonus].
  rewrite !partner_shifted, Back, share_shifted. split; auto. split; [lia|]. intros across.
  rewrite bonus_shifted. pose proof (each Bonus (in_both across)) as Range. cbv beta in Range. lia.
Qed.

(* Of two partners, at most one is lost. *)
Definition respects_pairs (lost : set) : Prop :=
  forall u, lost u = true -> lost (partner u) = true -> partner u = u.

(* The set has both ends of the edge from u to the next node. *)
Definition joins (nodes : set) (across : bool) : set :=
  fun u => nodes u && nodes (next across true u).

(* The bonus for the edges from u that the set joins. *)
Definition bonuses (nodes : set) (u : point) : Z :=
  sum (fun across => only (joins nodes across u) (bonus across u)) both.

End Plan.
End Plans.
