(* A win for the revolutionaries. A row is a position in which they are to move, with their move
   and their threats after it. Each reply of the spies loses to a threat, or has an earlier row. *)
Module Pursuit.
Import Cells Pieces Placements Threat.

Record plan := Plan { next : list cell; threats : list threat }.

(* A spy's shadow is the nearest cell of a rectangle that holds the revolutionaries. *)
Definition shadow (low high c : cell) : cell :=
  (Z.max (fst low) (Z.min (fst high) (fst c)), Z.max (snd low) (Z.min (snd high) (snd c))).

Definition inside (low high c : cell) : bool :=
  (fst low <=? fst c) && (fst c <=? fst high) && (snd low <=? snd c) && (snd c <=? snd high).

Lemma inside_spec low high c :
  inside low high c = true <-> fst low <= fst c <= fst high /\ snd low <= snd c <= snd high.
Proof. unfold inside. rewrite !andb_true_iff, !Z.leb_le. tauto. Qed.

Lemma shadow_step low high a b : Z.abs (a - b) <= 1 ->
  Z.abs (Z.max low (Z.min high a) - Z.max (low + -1) (Z.min (high + 1) b)) <= 1.
Proof. rewrite !Z.abs_le. lia. Qed.

Definition offset (d : Z) (c : cell) : cell := (fst c + d, snd c + d).

Definition corner (pick : Z -> Z -> Z) (cells : list cell) : cell :=
  fold_right (fun a b => (pick (fst a) (fst b), pick (snd a) (snd b))) (hd (0, 0) cells) cells.

Fixpoint insert (c : cell) (l : list cell) : list cell :=
  match l with
  | [] => [c]
  | a :: rest =>
    if (fst a <? fst c) || (fst a =? fst c) && (snd a <? snd c) then a :: insert c rest else c :: l
  end.

Definition sort : list cell -> list cell := fold_right insert [].

Lemma sort_permutes l : Permutation (sort l) l.
Proof.
  induction l as [|c l IH]; [easy|]. cbn. fold sort. rewrite <- IH at 2. clear IH.
  induction (sort l) as [|a sorted IH]; [easy|]. cbn [insert].
  destruct (_ || _); [rewrite IH; apply perm_swap|easy].
Qed.

Fixpoint legal (pieces next : list cell) : bool :=
  match pieces, next with
  | [], [] => true
  | a :: pieces, b :: next => (steps a b <=? 1) && legal pieces next
  | _, _ => false
  end.

Lemma legal_moves pieces : forall next, legal pieces next = true -> moves pieces next.
Proof.
  induction pieces as [|a pieces IH]; intros [|b next]; try easy; [constructor|].
  intros [S%Z.leb_le L%IH]%andb_prop. now constructor.
Qed.

Section Meeting.
Variable k : nat.
Hypothesis K : (0 < k)%nat.

Lemma any_order rebels spies : meet k rebels spies ->
  forall others, Permutation spies others -> meet k rebels others.
Proof.
  induction 1 as [rebels spies (c & Crowd & Empty)|rebels spies next M _ IH]; intros others P.
  - apply Met. exists c. split; [exact Crowd|]. rewrite crowd_count in *.
    now rewrite <- (count_permuted _ _ _ P).
  - apply (Move _ _ _ _ M). intros reply R. symmetry in P.
    destruct (Permutation_Forall2 P R) as (same & S & Moves). now apply (IH same Moves).
Qed.

(* Who beats the shadows beats the spies. The rectangle grows by a cell in each round, so it goes
   on holding the revolutionaries, and the shadows move legally. *)
Lemma shadows_suffice rebels shadows : meet k rebels shadows -> forall low high spies,
  shadows = map (shadow low high) spies -> forallb (inside low high) rebels = true ->
  meet k rebels spies.
Proof.
  induction 1 as [rebels shadows (c & Crowd & Empty)|rebels shadows next M _ IH];
    intros low high spies -> Inside.
  - apply Met. exists c. split; [exact Crowd|]. rewrite crowd_count in *.
    destruct (count_some _ rebels (Nat.lt_le_trans _ _ _ K Crowd))
      as (a & A%(Exact.each Inside) & Here).
    apply Nat.le_0_r. rewrite <- Empty. apply (count_related (fun s b => s = shadow low high b)).
    + clear. induction spies; now constructor.
    + intros s b -> ->%on_cell. apply on_cell in Here as <-. apply inside_spec in A as [X Y].
      apply on_cell, injective_projections; cbn [shadow fst snd]; [clear - X|clear - Y]; lia.
  - apply (Move _ _ _ _ M). intros reply R.
    eapply (IH (map (shadow (offset (-1) low) (offset 1 high)) reply)); [|reflexivity|]; clear IH.
    + induction R as [|a b spies reply Step _ IH]; constructor; [|exact IH].
      apply Z.max_lub_iff in Step as [X Y]. apply Z.max_lub; now apply shadow_step.
    + induction M as [|a b rebels next Step _ IH]; [easy|]. cbn [forallb] in *.
      apply andb_prop in Inside as [A Rest]. rewrite (IH Rest), andb_true_r.
      apply Z.max_lub_iff in Step. rewrite inside_spec in *. cbn [offset fst snd].
      clear - A Step. lia.
Qed.

Definition position := (list cell * list cell)%type.

Definition key (p : position) : positive :=
  let digits z := Strategy.before (N.succ_pos (Z.abs_N z)) in
  fold_right (fun c rest => digits (fst c) (digits (snd c) rest)) 1%positive (snd p).

Definition same_position : forall p q : position, {p = q} + {p <> q}.
Proof. decide equality; apply (list_eq_dec same). Defined.

Definition holds (p : position) (_ : plan) : Prop := meet k (fst p) (snd p).

Definition shadow_for (rebels : list cell) := shadow (corner Z.min rebels) (corner Z.max rebels).

(* Every placement of [n] shadows that meets the [demands] is lost. *)
Definition beaten (known : position -> option plan) (p : plan) (n : nat) demands : bool :=
  let low := corner Z.min (next p) in let high := corner Z.max (next p) in
  let cells := rectangle low high in
  let answer t := (length (meetings t), filter (in_reach (meetings t)) cells) in
  let has_row spies := if known (next p, sort spies) then true else false in
  forallb (inside low high) (low :: next p) && forallb (valid k (next p)) (threats p) &&
  search has_row (n + length cells) n [] (map answer (threats p) ++ demands ++ [(n, cells)]).

Lemma beaten_meets known p spies demands : Strategy.sound holds known ->
  beaten known p (length spies) demands = true ->
  Forall (met (map (shadow_for (next p)) spies)) demands -> meet k (next p) spies.
Proof.
  intros Known [[[Low Inside]%andb_prop Valid]%andb_prop Search]%andb_prop Demands.
  eapply shadows_suffice; [|reflexivity|exact Inside]. fold (shadow_for (next p)).
  rewrite <- (map_length (shadow_for (next p))) in Search.
  set (shadows := map _ spies) in *. set (cells := rectangle _ _) in *.
  assert (Cells : incl shadows cells).
  { intros c (a & <- & _)%in_map_iff. apply inside_spec in Low as [X Y].
    apply in_rectangle; cbn [shadow_for shadow fst snd]; [clear - X|clear - Y]; lia. }
  pose (answered t := (length (meetings t) <=? count (in_reach (meetings t)) shadows)%nat).
  destruct (find (fun t => negb (answered t)) (threats p)) as [t|] eqn:F.
  { apply find_some in F as [T%(Exact.each Valid) Few%negb_true_iff%Nat.leb_gt].
    exact (carried_out_meets _ _ _ _ _ _ T Few). }
  apply complete in Search as (found & Row & P).
  - destruct (known _) eqn:R; [|easy]. apply (any_order _ _ (Known _ _ R)).
    cbn [snd]. now rewrite sort_permutes, P, app_nil_r.
  - rewrite !Forall_app. split; [|split; [exact Demands|repeat constructor]].
    + apply Forall_map, Forall_forall. intros t T%(find_none _ _ F)%negb_false_iff%Nat.leb_le.
      apply (Nat.le_trans _ _ _ T), count_fewer. intros c C%Cells R.
      now apply has_in, filter_In.
    + unfold met. cbn [fst snd]. rewrite <- count_all. apply count_fewer. intros c C%Cells _.
      now apply has_in.
Qed.

Definition answered (known : position -> option plan) (here : position) (p : plan) : bool :=
  let reach spy := map (shadow_for (next p)) (rectangle (offset (-1) spy) (offset 1 spy)) in
  legal (fst here) (next p) && beaten known p (length (snd here)) (after_a_move reach (snd here)).

Lemma rows_hold rows : Strategy.sound holds (Strategy.proved key same_position answered rows).
Proof.
  apply Strategy.ends. intros known [rebels spies] p Known [M%legal_moves B]%andb_prop.
  apply (Move _ _ _ _ M). cbn [snd] in *. intros reply R. rewrite <- (moves_length _ _ R) in B.
  apply (beaten_meets _ _ _ _ Known B), met_after_a_move. clear - R.
  induction R as [|a b spies reply Step _ IH]; constructor; [|exact IH].
  apply Z.max_lub_iff in Step. clear - Step. apply in_map, in_rectangle; cbn [offset fst snd]; lia.
Qed.

End Meeting.

Theorem wins k r s opening rows :
  (0 <? k)%nat && (length (next opening) =? r)%nat &&
  beaten k (Strategy.proved key same_position (answered k) rows) opening s [] = true ->
  too_few k r s.
Proof.
  intros [[K%Nat.ltb_lt R%Nat.eqb_eq]%andb_prop B]%andb_prop. exists (next opening).
  split; [exact R|]. intros spies <-. now apply (beaten_meets k K _ _ _ _ (rows_hold k K rows) B).
Qed.

End Pursuit.
Import Pursuit (plan(..)).
