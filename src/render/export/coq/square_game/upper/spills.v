(* What becomes of the intact targets that a square of the constructor meets. *)
Module Spills.
Import Squares Capacity Replies Targets Components.

Section Move.
Context {m n : Q} (X : axis m) (Y : axis n) (tab : table).
Hypotheses (lemmas : Lemmas.hold) (checked : check tab = true).
Variables (placed : list square) (a : square).
Notation touches := (touches X Y a).

(* The targets ts make up valid components, whose potentials add up to p. *)
Definition become (ts : list index) (p : Q) : Prop :=
  exists cs, Forall (valid tab m n (a :: placed)) cs /\ total tab cs == p /\
    forall t b, In t ts -> meet b (target X Y t) -> reached cs b.

Lemma become_both {ts ts' p p'} : become ts p -> become ts' p' -> become (ts ++ ts') (p + p').
Proof.
  intros (cs & V & P & Reach) (cs' & V' & P' & Reach'). exists (cs ++ cs'). split; [|split].
  - now apply Forall_app.
  - now rewrite total_app, P, P'.
  - intros t b [I|I]%in_app_iff M; apply Exists_app; [left; eapply Reach|right; eapply Reach'];
      eauto.
Qed.

Lemma single {t} : touches t -> become [t] (potential tab Cluster).
Proof.
  intros [Used M]. exists [(Cluster, around (target X Y t))]. split; [|split].
  - constructor; auto. split; [easy|].
    apply (Replies.cluster lemmas) with a; auto using in_eq, target_on_board.
  - cbn. lra.
  - intros u b [<-|[]] B. now left.
Qed.

Lemma pair {t u} : touches t -> touches u -> u = (S (fst t), snd t) \/ u = (fst t, S (snd t)) ->
  become [t; u] (pair_potential tab).
Proof.
  intros T U Next. unfold pair_potential. destruct (cradles tab) eqn:Cradles.
  - exists [(Cradle6, union (around (target X Y t)) (around (target X Y u)))]. split; [|split].
    + constructor; auto. split; [easy|]. destruct T, U.
      apply (cradle lemmas) with a; auto using in_eq, target_on_board.
      destruct t, Next as [-> | ->]; auto using adjacent_across, adjacent_upright.
    + cbn. lra.
    + intros v b [<-|[<-|[]]] B; left; [now left|now right].
  - destruct (become_both (single T) (single U)) as (cs & V & P & Reach).
    exists cs. repeat split; auto. lra.
Qed.

(* One target, or the one at (i, j) with its neighbour to the right or above. *)
Inductive part := Single (t : index) | Across (i j : nat) | Upright (i j : nat).

Definition members (part : part) : list index :=
  match part with
  | Single t => [t] | Across i j => [(i, j); (S i, j)] | Upright i j => [(i, j); (i, S j)]
  end.

Fixpoint worth (parts : list part) : Q :=
  match parts with
  | [] => 0
  | Single _ :: parts => potential tab Cluster + worth parts
  | _ :: parts => pair_potential tab + worth parts
  end.

Lemma become_parts parts :
  Forall touches (flat_map members parts) -> become (flat_map members parts) (worth parts).
Proof.
  induction parts as [|part parts IH]; [now exists []|].
  cbn [flat_map]. intros [First Others]%Forall_app.
  destruct part; apply become_both; auto; cbn in First; rewrite !Forall_cons_iff in First;
    [apply single|apply pair..]; cbn; tauto.
Qed.

(* The chosen targets of the block at (i, j), with adjacent ones paired. *)
Definition paired (chosen : index -> bool) i j : list part :=
  let row j :=
    match chosen (i, j), chosen (S i, j) with
    | true, true => [Across i j]
    | true, false => [Single (i, j)]
    | false, true => [Single (S i, j)]
    | false, false => []
    end in
  match chosen (i, j), chosen (S i, j), chosen (i, S j), chosen (S i, S j) with
  | true, false, true, false => [Upright i j]
  | false, true, false, true => [Upright (S i) j]
  | _, _, _, _ => row j ++ row (S j)
  end.

(* The parts are within the allowance, unless they are two diagonal targets. *)
Lemma paired_worth chosen i j :
  let ts := filter chosen [(i, j); (S i, j); (i, S j); (S i, S j)] in
  let parts := paired chosen i j in
  flat_map members parts = ts /\
  (ts = [] \/ worth parts <= allowance tab (whole (length ts)) \/
   worth parts <= allowance tab (whole (length ts)) + excess tab /\
   exists x y x' y', ts = [(x, y); (x', y')] /\ chosen (x, y') = false).
Proof.
  pose proof (spill_rows tab checked) as Rows. unfold paired, excess, allowance in *. cbn [filter].
  destruct (chosen (i, j)) eqn:?, (chosen (S i, j)) eqn:?, (chosen (i, S j)) eqn:?,
    (chosen (S i, S j)) eqn:?; split; auto; right; cbn -[potential];
    unfold whole, inject_Z; cbn -[potential]; first [left; lra|right; split; [lra|eauto 6]].
Qed.

Theorem spill (ts : list index) : legal m n placed a -> ts <> [] -> Forall touches ts ->
  exists cs, Forall (valid tab m n (a :: placed)) cs /\
    (forall t b, In t ts -> meet b (target X Y t) -> reached cs b) /\
    (total tab cs <= allowance tab (whole (length ts)) \/
     total tab cs <= allowance tab (whole (length ts)) + excess tab /\
     exists t, touches t /\ ~ In t ts).
Proof.
  intros L Some Touched. rewrite Forall_forall in Touched.
  destruct (touches_block X Y L) as (i & j & Block).
  set (chosen t := if in_dec index_dec t ts then true else false).
  destruct (paired_worth chosen i j) as [Members Worth]. set (us := filter _ _) in *.
  assert (Same : forall t, In t us <-> In t ts).
  { intros t. unfold us, chosen. rewrite filter_In. destruct in_dec; intuition (auto; easy). }
  assert (Fewer : allowance tab (whole (length us)) <= allowance tab (whole (length ts))).
  { pose proof (intact_rows tab checked). unfold allowance.
    enough (whole (length us) <= whole (length ts)) by nra.
    apply Whole.monotone, NoDup_incl_length; [apply NoDup_filter|now intros t I%Same].
    repeat constructor; cbn; unfold index; rewrite ?pair_equal_spec; lia. }
  destruct (become_parts (paired chosen i j)) as (cs & V & Total & Reach); rewrite Members in *.
  { apply Forall_forall. intros t I%Same. auto. }
  exists cs. split; auto. split; [intros t b I%Same; eauto|].
  destruct Worth as [None|[|(? & x & y & x' & y' & Diagonal & Missing)]]; [|left; lra|right].
  - destruct ts as [|t ts']; [easy|]. rewrite None in Same.
    now destruct (proj2 (Same t) (in_eq _ _)).
  - split; [lra|]. exists (x, y'). split; [|unfold chosen in Missing; now destruct in_dec].
    apply (touches_corner X Y (j := y) (i' := x')); apply Touched, Same; rewrite Diagonal; cbn;
      auto.
Qed.

End Move.
End Spills.
