(* Each counter has a price, and each phase a heat. No move of the destructor's costs more than
   the heat of the current phase, and no phase more than 2 less its heat. So a round costs at
   most 2, and about as many moves remain as the counters are worth. *)
Module Prices.
Section Game.
Variable counters terminal : list nat.
Variable phases moves : list (list Z).
Variable prices heats : list Q.
Variable coldest : Q.
Notation legal := (legal counters).

Fixpoint worth (cs : list nat) (s : position) : Q :=
  match cs with [] => 0 | c :: cs => Exact.add (nth c prices 0 * inject_Z (s c)) (worth cs s) end.

Definition cost (m : list Z) : Q := worth counters (amounts m).

Fixpoint heat (ms : list (list Z)) (hs : list Q) (s : position) : Q :=
  match ms, hs with m :: ms, h :: hs => if legal s m then h else heat ms hs s | _, _ => coldest end.

Fixpoint cooling (last : Q) (ms : list (list Z)) (hs : list Q) : bool :=
  match ms, hs with
  | [], _ => Qle_bool coldest last
  | m :: ms, h :: hs => Qle_bool h last && Qle_bool (cost m + h) 2 && cooling h ms hs
  | _, _ => false
  end.

Definition unit (c : nat) : position := fun d => if Nat.eqb c d then 1%Z else 0%Z.

Definition check (loss : Q) : bool :=
  cooling (hd 0 heats) phases heats
  && forallb (fun m => Qle_bool (cost m) (heat phases heats (amounts m))) moves
  && forallb (fun m => legal (amounts m) []) (phases ++ moves)
  && forallb (fun c => existsb (legal (unit c)) phases && existsb (legal (unit c)) moves
                       && existsb (Nat.eqb c) counters) terminal
  && forallb (fun c => existsb (Nat.eqb c) terminal || Qle_bool (nth c prices 0) 0) counters
  && Qle_bool 0 loss && Qle_bool (1 - coldest) loss.

Definition within (s t : position) : Prop := forall c, In c counters -> (s c <= t c)%Z.

Lemma legal_within s m : legal s m = true <-> within (amounts m) s.
Proof. unfold legal. rewrite forallb_forall. now setoid_rewrite Z.leb_le. Qed.

Lemma legal_more s t m : within s t -> legal s m = true -> legal t m = true.
Proof. rewrite !legal_within. intros T S c C. specialize (S c C). specialize (T c C). lia. Qed.

Lemma nothing c : amounts [] c = 0%Z.
Proof. now destruct c. Qed.

Lemma worth_play cs s m : worth cs (play s m) == worth cs s - worth cs (amounts m).
Proof.
  induction cs as [|c cs IH]; cbn [worth]; [ring|]. rewrite !Exact.add_eq, IH.
  unfold play, Z.sub. rewrite inject_Z_plus, inject_Z_opp. ring.
Qed.

Lemma heat_range s ms : forall last hs, cooling last ms hs = true -> coldest <= heat ms hs s <= last.
Proof.
  induction ms as [|m ms IH]; intros last [|h hs] H; cbn in *; Exact.facts; try easy; try lra.
  specialize (IH h hs ltac:(assumption)). destruct (legal s m); lra.
Qed.

Lemma heat_more s t ms : within s t ->
  forall last hs, cooling last ms hs = true -> heat ms hs s <= heat ms hs t.
Proof.
  intros W. induction ms as [|m ms IH]; intros last [|h hs] H; cbn in *; try lra.
  apply andb_prop in H as [_ H]. pose proof (heat_range s _ _ _ H).
  destruct (legal s m) eqn:L; [rewrite (legal_more s t m W L); lra|].
  destruct (legal t m); [lra|eauto].
Qed.

Lemma heat_phase s m ms : forall last hs, cooling last ms hs = true ->
  find (legal s) ms = Some m -> cost m + heat ms hs s <= 2.
Proof.
  induction ms as [|u ms IH]; intros last [|h hs] H; cbn in *; try easy. Exact.facts.
  destruct (legal s u); [now intros [= <-]|eauto].
Qed.

Definition promise (loss : Q) (p : player) (s : position) : Q :=
  worth counters s - loss + match p with Constructor => 0 | Destructor => 1 - heat phases heats s end.

Lemma promise_kept loss : check loss = true -> forall p s n,
  legal s [] = true -> n <= promise loss p s -> lasts counters terminal phases moves p s n.
Proof.
  intros [[[[[[Cool Moves]%andb_prop Signs]%andb_prop Units]%andb_prop Prices]%andb_prop L0]%andb_prop L1]%andb_prop
    p s n. Exact.facts. destruct (Exact.archimedes n) as [k K%Qlt_le_weak]. revert p s n K.
  induction k as [|k IH]; intros p s n K S N; [now apply long_enough|].
  rewrite Exact.successor in K. unfold promise in *. rewrite legal_within in S.
  assert (Plus : forall c, In c counters -> (0 <= s c)%Z) by (intros c C%S; now rewrite nothing in C).
  destruct (find (fun c => negb (Z.eqb (s c) 0)) terminal) as [c|] eqn:F.
  - apply find_some in F as [T E%negb_true_iff%Z.eqb_neq].
    assert (Live : ~ over terminal s) by auto.
    apply (Exact.each Units) in T as [[(u & U & Lu)%existsb_exists (a & A & La)%existsb_exists]%andb_prop _]%andb_prop.
    assert (W : within (unit c) s).
    { intros d D%Plus. unfold unit. destruct (Nat.eqb_spec c d); subst; lia. }
    apply (legal_more _ _ _ W) in Lu, La.
    assert (Rest : forall m, legal s m = true -> legal (play s m) [] = true).
    { intros m. rewrite !legal_within. intros M d D%M. rewrite nothing. unfold play. lia. }
    destruct p.
    + destruct (find (legal s) phases) as [m|] eqn:M; [|now rewrite (find_none _ _ M u U) in Lu].
      apply constructor_moves with m; trivial. pose proof (heat_phase _ _ _ _ _ Cool M) as H.
      apply find_some in M as [I M]. apply IH; [lra|auto|]. rewrite worth_play.
      enough (heat phases heats (play s m) <= heat phases heats s) by (unfold cost in H; lra).
      eapply heat_more, Cool. intros d D.
      assert (P : legal (amounts m) [] = true) by (apply (Exact.each Signs), in_or_app; now left).
      apply legal_within in P. specialize (P d D). rewrite nothing in P. unfold play. lia.
    + apply destructor_moves; eauto. intros m I%(Exact.each Moves) M. Exact.facts.
      apply IH; [lra|auto|]. rewrite worth_play. apply legal_within in M.
      pose proof (heat_more _ _ _ M _ _ Cool). unfold cost in I. lra.
  - apply long_enough. pose proof (heat_range s _ _ _ Cool).
    enough (W : forall cs, incl cs counters -> worth cs s <= 0).
    { specialize (W _ (incl_refl _)). destruct p; lra. }
    induction cs as [|c cs Rest]; cbn [worth]; [intros; lra|]. intros [C R%Rest]%incl_cons_inv.
    rewrite Exact.add_eq. pose proof (Plus c C) as P. rewrite Zle_Qle in P.
    change (inject_Z 0) with 0 in P.
    apply (Exact.each Prices), orb_prop in C as [(d & D & <-%Nat.eqb_eq)%existsb_exists|C].
    + apply (find_none _ _ F), negb_false_iff, Z.eqb_eq in D as ->. change (inject_Z 0) with 0. lra.
    + Exact.facts. nra.
Qed.

Theorem long loss p s n : check loss = true -> (forall c, In c counters -> (0 <= s c)%Z) ->
  n <= worth counters s - loss + match p with Constructor => 0 | Destructor => 1 - hd 0 heats end ->
  lasts counters terminal phases moves p s n.
Proof.
  intros H S N. apply (promise_kept loss H).
  - apply legal_within. intros c C. rewrite nothing. auto.
  - unfold check in H. Exact.facts. pose proof (heat_range s phases (hd 0 heats) heats ltac:(assumption)).
    unfold promise. destruct p; lra.
Qed.

End Game.
End Prices.
