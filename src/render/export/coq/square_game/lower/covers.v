(* A cover lays local games on some live nodes, with a triple on the threat of each. *)
Module Covers.
Import Sums Points Tiles Systems Tables Plans Losses.
Local Open Scope Z_scope.
Local Open Scope lazy_bool_scope.

(* Lost nodes, each with the direction of its threat. *)
Definition cluster := list (point * direction).
Definition nodes (C : cluster) : list point := map fst C.

(* The number of a game, and a tile for each of its names. *)
Definition group := (nat * list point)%type.

Definition holds (C : cluster) (v : point) (d : direction) : bool :=
  any (fun '(u, e) => same u v &&& eqb (fst e) (fst d) && eqb (snd e) (snd d)) C.

Lemma holds_in C v d : holds C v d = true -> In (v, d) C.
Proof.
  intros ([u [? ?]] & I & H)%any_iff. destruct (same_spec u v) as [<-|], d; [|easy].
  cbn in H. now apply andb_prop in H as [<-%eqb_prop <-%eqb_prop].
Qed.

Definition tile_of (named : list point) (x : name) : point := nth (N.to_nat x) named (0, 0).

(* The node whose threat these three tiles would be. *)
Definition node_of (tile : name -> point) (t : triple) : point :=
  let fourth (axis : point -> Z) :=
    (axis (tile (first_end t)) + axis (tile (second_end t)) - axis (tile (centre t))) / 2 in
  (fourth fst, fourth snd).

(* The triple lies on a threat of C. If its middle is inner, [walls] has the two nodes beyond. *)
Definition fits (walls C : cluster) (G : game) (tile : name -> point) (t : triple) : bool :=
  any (fun '(v, d) => same (node_of tile t) v &&&
    same (tile (centre t)) (middle v d) &&
    (same (tile (first_end t)) (end_x v d) && same (tile (second_end t)) (end_y v d) ||
     same (tile (first_end t)) (end_y v d) && same (tile (second_end t)) (end_x v d)) &&
    if has (inner G) (centre t)
    then all (fun across => holds walls (beyond v d across) (opposite d)) both
    else true) C.

(* The row for the start of a game. *)
Definition opened_at (G : game) : option row :=
  find (fun r => alike (fst (at_state r)) (fst (start G)) &&&
    if state_dec (at_state r) (start G) then true else false) (table G).

(* The groups cover each node of C once, and are worth at least the need. *)
Fixpoint covers games (walls : cluster) (groups : list group) (C : cluster) (need : Z) : bool :=
  match groups with
  | [] => (length C =? 0)%nat && (need <=? 0)
  | (number, named) :: groups =>
    match nth_error games number with
    | None => false
    | Some G =>
      let own := map (node_of (tile_of named)) (triples G) in
      match opened_at G with
      | None => false
      | Some r =>
        distinct own && all (fits walls C G (tile_of named)) (triples G) &&
        covers games walls groups (filter (fun v => negb (among own (fst v))) C)
          (need - potential r)
      end
    end
  end.

Section Outcome.
Context {U : units} {Plan : plan} {Outcome : outcome} (games : list game).
Hypothesis checked : all check_game games = true.

(* Moved by b, the cluster shows lost nodes that are in the set. *)
Definition shows (b : point) (those : set) (C : cluster) : Prop :=
  forall v d, In (v, d) C -> loss (add b v) = Some d /\ those (add b v) = true.

Context {b : point} {walls : cluster} (Walls : shows b clean walls).

Lemma fits_sound {C G tile t} : shows b is_live C -> fits walls C G tile t = true ->
  let v := add b (node_of tile t) in
  In (node_of tile t) (nodes C) /\ is_live v = true /\
  Groups.lies_on (fun x => moved b (tile x)) t v (threat v) /\
  (In (centre t) (inner G) -> is_walled v = true /\ active0 (moved b (tile (centre t))) = true).
Proof.
  intros Shows ([v d] & I & Fits)%any_iff.
  destruct (same_spec (node_of tile t) v) as [->|]; [|easy].
  rewrite !andb_true_iff, orb_true_iff, !andb_true_iff, !same_iff in Fits.
  destruct Fits as [[Centre Ends] Inner], (Shows v d I) as [E Live].
  split; [exact (in_map fst _ _ I)|]. split; auto. split.
  - unfold Groups.lies_on, threat. rewrite E, Centre. unfold middle, end_x, end_y in *.
    rewrite !beside_add. intuition congruence.
  - intros Is%has_iff. rewrite Is in Inner. rewrite Centre. unfold middle. rewrite <- beside_add.
    apply walled_by_clean; auto. intros across. unfold beyond. rewrite next_add.
    apply Walls, holds_in, (each Inner (in_both across)).
Qed.

Theorem covers_sound groups : forall C need, shows b is_live C ->
  covers games walls groups C need = true -> worth (fun v => In v (map (add b) (nodes C))) need.
Proof.
  induction groups as [|[number named] groups IH]; intros C need Shows; cbn [covers].
  { intros [->%Nat.eqb_eq%length_zero_iff_nil ?]%andb_prop.
    apply (worth_less (p := 0)); [now apply worth_dead|lia]. }
  destruct (nth_error games number) as [G|] eqn:Game; [apply nth_error_In in Game|easy].
  destruct (opened_at G) as [r|] eqn:Start; [apply find_some in Start as [Row Start]|easy].
  destruct (alike _ _); [destruct state_dec as [Starts|]|]; try easy.
  set (tile := tile_of named). set (own := map (node_of tile) (triples G)).
  intros [[Once%distinct_NoDup Fits]%andb_prop Others]%andb_prop.
  pose proof (fun t T => fits_sound (t := t) Shows (each Fits T)) as Laid. cbv zeta in Laid.
  apply IH in Others; [|intros v d []%filter_In; auto].
  assert (Own : worth (fun v => In v (map (add b) own)) (potential r)).
  { unfold own. rewrite map_map. apply (Groups.group_worth G (fun x => moved b (tile x))); auto.
    - exact (each checked Game).
    - rewrite <- map_map. apply NoDup_map; eauto using add_injective.
    - intros t (_ & ? & ? & Inner)%Laid. do 2 (split; auto). now intros []%Inner.
    - intros t T. now apply Laid. }
  assert (Part : incl own (nodes C)) by (intros v (t & <- & T)%in_map_iff; now apply Laid).
  replace (nodes (filter _ C)) with (without (nodes C) own) in Others
    by (clear; induction C as [|v C]; cbn; [|destruct (negb _); cbn; f_equal]; auto).
  replace need with (potential r + (need - potential r)) by lia.
  apply (worth_union _ Own Others); intros w; destruct (add_onto b w) as [v ->];
    rewrite !in_added, in_without; specialize (Part v); destruct (among_spec own v); tauto.
Qed.

End Outcome.
End Covers.
