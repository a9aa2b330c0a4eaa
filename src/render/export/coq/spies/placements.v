(* Listing the placements of the spies that meet some demands. A demand asks for so many spies in
   a region. The search takes a cell of the first one: a further spy stands there, or none does. *)
Module Placements.
Import Cells Pieces.

Definition demand := (nat * list cell)%type.

Definition met (spies : list cell) (d : demand) : Prop := (fst d <= count (has (snd d)) spies)%nat.

Definition hopeless (n : nat) (d : demand) : bool :=
  match d with (S _, []) => true | (need, _) => (n <? need)%nat end.

Definition with_spy (c : cell) (d : demand) : list demand :=
  match (fst d - Nat.b2n (has (snd d) c))%nat with O => [] | need => [(need, snd d)] end.

Definition without_spy (c : cell) (d : demand) : demand :=
  (fst d, filter (fun a => negb (equal a c)) (snd d)).

Fixpoint search (test : list cell -> bool) (fuel n : nat) (placed : list cell) demands : bool :=
  if Strategy.some (hopeless n) demands then true
  else match n, fuel, demands with
  | O, _, _ => test placed
  | S fewer, S fuel, (_, c :: _) :: _ =>
    search test fuel fewer (c :: placed) (flat_map (with_spy c) demands) &&
    search test fuel n placed (map (without_spy c) demands)
  | _, _, _ => false
  end.

Lemma not_hopeless spies demands :
  Forall (met spies) demands -> Strategy.some (hopeless (length spies)) demands = false.
Proof.
  rewrite Forall_forall. intros Met. apply not_true_is_false.
  intros ([need region] & D%Met & H)%Strategy.some_spec. unfold met in D. cbn [fst snd] in D.
  pose proof (count_most (has region) spies).
  destruct need as [|need], region; cbn [hopeless] in H; try (apply Nat.ltb_lt in H; lia).
  destruct (count_some (has []) spies) as (c & _ & [=]). lia.
Qed.

Theorem complete test fuel : forall spies placed demands,
  Forall (met spies) demands -> search test fuel (length spies) placed demands = true ->
  exists found, test found = true /\ Permutation found (spies ++ placed).
Proof.
  induction fuel as [|fuel IH]; intros spies placed demands Met; cbn [search];
    rewrite (not_hopeless _ _ Met); destruct (length spies) as [|n] eqn:N; try easy.
  1, 2: apply length_zero_iff_nil in N as ->; now exists placed.
  destruct demands as [|[need [|c region]] others]; try easy. intros [With Without]%andb_prop.
  rewrite Forall_forall in Met. destruct (has_spec spies c) as [I|I].
  - apply in_split in I as (k & l & ->).
    replace n with (length (k ++ l)) in With by (rewrite app_length in *; cbn in N; lia).
    apply IH in With as (found & T & P).
    + exists found. split; [exact T|]. now rewrite P, <- !Permutation_middle.
    + apply Forall_forall. intros e (d & D%Met & E)%in_flat_map. unfold met, with_spy in *.
      rewrite count_app, count_cons in *.
      destruct (_ - _)%nat eqn:Need; [easy|]. destruct E as [<-|[]]. cbn [fst snd]. lia.
  - rewrite <- N in Without. apply IH in Without; [exact Without|].
    apply Forall_map, Forall_forall. intros d D%Met. apply (Nat.le_trans _ _ _ D), count_fewer.
    intros a A R%has_yes. apply has_in, filter_In.
    split; [exact R|]. now destruct (equal_spec a c) as [->|].
Qed.

(* After a move, any n of the spies give n spies within their joint reach. *)
Fixpoint after_a_move (reach : cell -> list cell) (spies : list cell) : list demand :=
  match spies with
  | [] => [(O, [])]
  | spy :: others =>
    let rest := after_a_move reach others in
    map (fun d => (S (fst d), reach spy ++ snd d)) rest ++ rest
  end.

Lemma met_after_a_move reach spies reply : Forall2 (fun a b => In b (reach a)) spies reply ->
  Forall (met reply) (after_a_move reach spies).
Proof.
  induction 1 as [|a b spies reply Near _ IH]; [now repeat constructor|]. cbn [after_a_move].
  apply Forall_app. split; [apply Forall_map|]; revert IH; apply Forall_impl;
    intros [need region]; unfold met; cbn [fst snd]; rewrite count_cons; [|lia].
  destruct (has_spec (reach a ++ region) b) as [|[]]; [cbn [Nat.b2n]|auto using in_or_app].
  lapply (count_fewer (has region) (has (reach a ++ region)) reply); [lia|].
  intros c _ C%has_yes. destruct (has_spec (reach a ++ region) c) as [|[]]; auto using in_or_app.
Qed.

End Placements.
