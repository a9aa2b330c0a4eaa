(* The lost nodes' shares and the bonuses of their edges, summed window by window. *)
Module Windows.
Import Sums Points Tiles Plans.
Local Open Scope Z_scope.

Section Plan.
Context {Plan : plan}.
Let positive := proj1 (Z.ltb_lt _ _) has_period.

Definition collected (terms : list (point * Z)) (nodes : set) : Z :=
  sum (fun term => only (nodes (fst term)) (snd term)) terms.

(* The shares of the lost nodes of a window, and beta for each edge between them. *)
Definition value (W : window) (lost : set) : Z :=
  collected (shares W) lost
  + sum (fun across => collected (edges across W) (joins lost across)) both.

Definition in_reach (W : window) (u : point) : bool :=
  (fst (low W) <=? fst (field u)) && (fst (field u) <=? fst (high W)) &&
  (snd (low W) <=? snd (field u)) && (snd (field u) <=? snd (high W)).

Definition has_pair (nodes : list point) : bool :=
  any (fun u => let v := partner u in negb (same v u) && among nodes v) nodes.

Definition spread_x (W : window) : Z := fst (high W) - fst (low W).
Definition spread_y (W : window) : Z := snd (high W) - snd (low W).

(* No set of its nodes without two partners is worth less than [least]. *)
Definition check_window (W : window) : bool :=
  (0 <=? spread_x W) && (0 <=? spread_y W) && all (in_reach W) (members W) &&
  all (fun lost => if has_pair lost then true else least W <=? value W (among lost))
    (subsets (members W)).

Lemma in_edges across W term : In term (edges across W) ->
  In (fst term) (members W) /\ In (next across true (fst term)) (members W).
Proof. now intros (u & <- & [? ?%among_iff]%filter_In)%in_map_iff. Qed.

Lemma value_local W (lost lost' : set) :
  (forall u, In u (members W) -> lost u = lost' u) -> value W lost = value W lost'.
Proof.
  intros Same. unfold value, collected. f_equal; apply sum_ext.
  - intros term I. now rewrite Same by now apply in_map.
  - intros across _. apply sum_ext. intros term []%in_edges. unfold joins. now rewrite !Same.
Qed.

Lemma least_value W lost : check_window W = true -> respects_pairs lost -> least W <= value W lost.
Proof.
  intros [_ Checked]%andb_prop Respects. pose proof (each Checked (in_subsets lost _)) as Least.
  cbv beta in Least. destruct (has_pair _) eqn:Pair.
  - apply any_iff in Pair as (u & [_ U]%filter_In & [Other [_ V]%among_iff%filter_In]%andb_prop).
    now rewrite (Respects u U V), same_refl in Other.
  - rewrite (value_local W lost (among (filter lost (members W)))); [lia|]. intros u I.
    apply eq_true_iff_eq. rewrite among_iff, filter_In. tauto.
Qed.

(* The board has a by b periods. *)
Variables a b : Z.
Hypotheses (wide : 0 <= a) (tall : 0 <= b).
Let board := grid (period * a) (period * b).

(* The copies of a window that may meet the board, and where one of them puts a node. *)
Definition copies (W : window) : list point := grid (a + spread_x W) (b + spread_y W).
Definition copy (W : window) (q : point) : point -> point :=
  add (origin (fst q - fst (high W), snd q - snd (high W))).

(* The copies of v on the board are the nodes with its home. *)
Lemma sum_copies W v c (nodes : set) : in_reach W v = true ->
  (forall u, nodes u = true -> In u board) ->
  sum (fun q => only (nodes (copy W q v)) c) (copies W) =
  sum (fun u => only (nodes u) (only (same (home v) (home u)) c)) board.
Proof.
  intros Reach OnBoard. set (term u := only (nodes u) (only (same (home v) (home u)) c)).
  transitivity (sum term (map (fun q => copy W q v) (copies W))).
  { rewrite sum_map. apply sum_ext. intros q _. unfold term, copy.
    now rewrite home_shifted, same_refl. }
  apply sum_same_support; [apply NoDup_map; [|apply NoDup_grid]|apply NoDup_grid|].
  { intros [x y] [x' y'] _ _ E%point_eq. cbn [origin fst snd] in E. apply point_eq. nia. }
  intros u. unfold term. destruct (nodes u) eqn:I; [apply OnBoard in I|easy].
  destruct (same_spec (home v) (home u)) as [Home|]; [|easy]. intros _. split; [auto|intros _].
  apply in_map_iff.
  exists (fst (field u) - fst (field v) + fst (high W),
    snd (field u) - snd (field v) + snd (high W)).
  split.
  - rewrite <- (field_and_home v) at 3. rewrite <- (field_and_home u) at 3. rewrite Home.
    apply point_eq. cbn [add origin fst snd]. lia.
  - assert (Field : forall x n, 0 <= x < period * n -> 0 <= x / period < n).
    { split; [apply Z.div_pos|apply Z.div_lt_upper_bound]; lia. }
    apply in_grid in I as [X%Field Y%Field]. apply in_grid.
    unfold in_reach, spread_x, spread_y in *. cbn [field fst snd] in *. lia.
Qed.

Lemma sum_collected (terms : window -> list (point * Z)) (nodes : set) :
  (forall W term, In W windows -> In term (terms W) -> in_reach W (fst term) = true) ->
  (forall u, nodes u = true -> In u board) ->
  sum (fun W => sum (fun q => collected (terms W) (fun v => nodes (copy W q v))) (copies W)) windows
  = sum (fun u => only (nodes u) (load (flat_map terms windows) u)) board.
Proof.
  intros Reach OnBoard.
  transitivity (sum (fun W => sum (fun u => only (nodes u) (load (terms W) u)) board) windows).
  - apply sum_ext. intros W I. unfold collected, load. rewrite sum_swap.
    erewrite sum_ext by (intros term T; apply sum_copies; eauto).
    rewrite sum_swap. apply sum_ext. intros u _. apply sum_only.
  - rewrite sum_swap. apply sum_ext. intros u _. unfold load. now rewrite sum_only, sum_flat_map.
Qed.

Theorem windows_bound (lost : set) : all check_window windows = true -> respects_pairs lost ->
  (forall u, lost u = true -> In u board) ->
  sum (fun W => least W * ((a + spread_x W) * (b + spread_y W))) windows <=
  sum (fun u => only (lost u) (share u) + bonuses lost u) board.
Proof.
  intros Checked Respects OnBoard.
  assert (Sound : forall W, In W windows ->
    0 <= spread_x W /\ 0 <= spread_y W /\ forall u, In u (members W) -> in_reach W u = true).
  { intros W I. pose proof (each Checked I) as H. unfold check_window in H.
    rewrite !andb_true_iff, !Z.leb_le, all_iff in H. tauto. }
  transitivity (sum (fun W => sum (fun q => value W (fun v => lost (copy W q v))) (copies W))
    windows).
  { apply sum_le. intros W I. destruct (Sound W I) as (? & ? & _). rewrite <- sum_grid by lia.
    apply sum_le. intros q _. apply least_value; [exact (each Checked I)|].
    unfold copy. intros u U V. rewrite <- partner_shifted in V. apply (Respects _ U) in V.
    rewrite partner_shifted in V. exact (add_injective _ _ _ V). }
  unfold value. erewrite sum_ext by (intros; apply sum_add). rewrite !sum_add. apply Z.eq_le_incl.
  f_equal.
  - apply sum_collected; auto. intros W term I T. now apply Sound, in_map.
  - erewrite sum_ext by (intros; apply sum_swap). unfold bonuses.
    rewrite sum_swap, (sum_swap _ board).
    apply sum_ext. intros across _. unfold bonus. rewrite <- sum_collected.
    + do 3 (apply sum_ext; intros ? _). unfold joins, copy. now rewrite next_add.
    + intros W term I []%in_edges. now apply Sound.
    + intros u []%andb_prop. auto.
Qed.

End Plan.
End Windows.
