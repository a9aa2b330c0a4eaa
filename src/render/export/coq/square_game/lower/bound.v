(* The constructor's bound, from a checked certificate. *)
Module Bound.
Import Sums Points Tiles Board Tables Plans Covers.

(* The plan and the units are classes of their own. *)
Record certificate := {
  games : list game; clusters : list (cluster * list group); robbed_covers : list (list group) }.

Section Plan.
Context {U : units} {Plan : plan} (cert : certificate).
Let positive := conj half_range (proj1 (Z.ltb_lt _ _) has_period).
Local Open Scope Z_scope.

Definition check : bool :=
  Count.check (games cert) (clusters cert) (robbed_covers cert) && all Windows.check_window windows.

Hypothesis checked : check = true.

(* The bound on a board of a by b periods is [per_ab * a * b + per_a * a + per_b * b + rest]. *)
Definition per_ab : Z := (7 * half - hottest) * period * period + sum least windows.
Definition per_a : Z := sum (fun W => least W * Windows.spread_y W) windows.
Definition per_b : Z := sum (fun W => least W * Windows.spread_x W) windows.
Definition rest (first : player) : Z :=
  sum (fun W => least W * Windows.spread_x W * Windows.spread_y W) windows - Middle.handicap first.

Section Board.
Variables (m n : Q) (a b : Z).
Hypotheses (wide : 0 <= a) (tall : 0 <= b).
Let width := period * a.
Let height := period * b.
Let budget := 5 * half * (width * height)
  + sum (fun W => least W * ((a + Windows.spread_x W) * (b + Windows.spread_y W))) windows.

Lemma good_ending : Opening.good_ending m n width height budget.
Proof.
  destruct (andb_prop _ _ checked) as [Sound Windows].
  intros k turn loss put_off active obstructed free [OnBoard Respects _ Others Active Blocks] Over
    Enough.
  pose (Outcome := Losses.Build_outcome Plan width height loss obstructed OnBoard Respects
    (fun u I => Others u I (Over u I))).
  apply (forces_more _ _ Active).
  pose proof (Count.lost_worth (Outcome := Outcome) _ _ _ Sound) as Worth.
  apply (fun Complete => Middle.from_the_scene m n _ Complete _ put_off k turn Worth).
  - intros v [[Lost _]%andb_prop _]%andb_prop. apply filter_In. auto.
  - intros B (? & ? & _)%Blocks. auto.
  - pose proof (Count.count (Outcome := Outcome) _ _ _ Sound) as Count.
    pose proof (Windows.windows_bound a b wide tall _ Windows Respects OnBoard) as Shares.
    cbn [Losses.width Losses.height Losses.loss Outcome] in Count. fold width height in Shares.
    rewrite sum_grid in Count by (unfold width, height; nia).
    unfold Opening.value, budget in Enough.
    rewrite (sum_ext (Opening.node_cost _ _) (fun u => only (Losses.is_lost loss u) (2 * hottest)))
      in Enough.
    + lia.
    + intros u I. unfold Opening.node_cost. rewrite (Over u I). apply Z.add_0_r.
Qed.

Lemma from_the_start k first : (inject_Z (2 * width) <= m)%Q -> (inject_Z (2 * height) <= n)%Q ->
  reaches (per_ab * a * b + per_a * a + per_b * b + rest first) k -> at_least m n k first [].
Proof.
  intros M N Enough.
  destruct (andb_prop _ _ checked) as [[Sound _]%andb_prop _].
  apply (Opening.opening m n width height budget (fun u => proj1 (plan_is_sound Sound u))
    good_ending k first (fun _ => None) (among (grid width height)) []
    (among (grid (2 * width) (2 * height))) (fun _ => false)); try discriminate.
  - split; try easy.
    + intros u I%among_iff. repeat split; auto. apply in_grid in I. apply among_iff, in_grid.
      cbn [even_tile beside fst snd]. lia.
    + intros u I%among_iff. congruence.
    + now intros t [[T _]%andb_prop _]%andb_prop.
  - destruct first; [intros u v [_ Lost]|intros u [_ Lost]]; discriminate Lost.
  - unfold Opening.value. rewrite (sum_ext _ (fun _ => hottest - 2 * half)), sum_grid;
      [|unfold width, height; nia..|intros u I%among_iff; unfold Opening.node_cost; now rewrite I].
    enough (budget - (hottest - 2 * half) * (width * height) - Middle.handicap first
      = per_ab * a * b + per_a * a + per_b * b + rest first) by (cbn [length]; lia).
    unfold budget, per_ab, per_a, per_b, rest, width, height. clear.
    induction windows; cbn [sum]; lia.
  - intros t [[Left Right%inject_lt] [Bottom Top%inject_lt]]%among_iff%in_grid.
    rewrite Zle_Qle in Left, Bottom. repeat split; auto; cbn [square_on fst snd]; lra.
Qed.
End Board.

Local Open Scope Q_scope.

(* The bound [per_area * m * n + per_width * m + per_height * n + constant] is no better, term by
   term, for sides that are multiples of [side]. *)
Definition within (first : player) (side per_area per_width per_height constant : Q) : bool :=
  let unit := 2 * inject_Z half in
  Qeq_bool side (inject_Z (2 * period)) &&
  Qle_bool (unit * per_area * side * side) (inject_Z per_ab) &&
  Qle_bool (unit * per_width * side) (inject_Z per_a) &&
  Qle_bool (unit * per_height * side) (inject_Z per_b) &&
  Qle_bool (unit * constant) (inject_Z (rest first)).

Theorem lower_bound first side per_area per_width per_height constant :
  within first side per_area per_width per_height constant = true ->
  forall m n bound, multiple side m -> multiple side n ->
  per_area * m * n + per_width * m + per_height * n + constant == bound -> lasts m n first bound.
Proof.
  unfold within. intros Within m n bound [a M] [b N] Bound. Exact.facts.
  destruct (Whole.ceiling bound) as [k [Above Least]]. exists k. split; auto.
  destruct Least as [->|Below]; [exact I|].
  apply (from_the_start m n (Z.of_nat a) (Z.of_nat b)); try lia.
  1, 2: rewrite Z.mul_assoc, inject_Z_mult; fold (whole a) (whole b); nra.
  assert (Unit : 0 < inject_Z half) by (change 0 with (inject_Z 0); rewrite <- Zlt_Qlt; lia).
  rewrite Zlt_Qlt. unfold Z.sub. rewrite !inject_Z_plus, !inject_Z_mult, inject_Z_plus.
  fold (whole a) (whole b) (whole k). change (inject_Z 2) with 2.
  change (inject_Z (- (1))) with (-1).
  apply (Qlt_le_trans _ (2 * inject_Z half * bound)); [clear - Unit Below; nra|].
  pose proof (Whole.nonnegative a) as A. pose proof (Whole.nonnegative b) as B.
  pose proof (Qmult_le_0_compat _ _ A B). rewrite <- Bound, M, N. clear M N Bound Above Below.
  generalize dependent (whole a). generalize dependent (whole b). intros. nra.
Qed.

End Plan.
End Bound.
