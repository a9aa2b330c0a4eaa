(* Each counter has a price, and each phase a heat. No move of the destructor's costs more than
   the heat of the current phase, and no phase more than 2 less its heat. So a round costs at
   most 2, and about as many moves remain as the counters are worth. *)
Module Prices.
Section Game.
Variable counters terminal : list nat.
Variable phases moves : list (list Q).
Variable prices heats : list Q.
Variable coldest : Q.
Notation legal := (legal counters).

Fixpoint worth (cs : list nat) (s : position) : Q :=
  match cs with [] => 0 | c :: cs => Exact.add (nth c prices 0 * s c) (worth cs s) end.

Definition cost (m : list Q) : Q := worth counters (amounts m).

Fixpoint heat (ms : list (list Q)) (hs : list Q) (s : position) : Q :=
  match ms, hs with m :: ms, h :: hs => if legal s m then h else heat ms hs s | _, _ => coldest end.

Fixpoint cooling (last : Q) (ms : list (list Q)) (hs : list Q) : bool :=
  match ms, hs with
  | [], _ => Qle_bool coldest last
  | m :: ms, h :: hs => Qle_bool h last && Qle_bool (cost m + h) 2 && cooling h ms hs
  | _, _ => false
  end.

Definition unit (c : nat) : position := fun d => if Nat.eqb c d then 1 else 0.
Definition is_whole (q : Q) : bool := Qeq_bool q (inject_Z (Qfloor q)).

Definition valid (loss : Q) : bool :=
  cooling (hd 0 heats) phases heats
  && forallb (fun m => Qle_bool (cost m) (heat phases heats (amounts m))) moves
  && forallb (fun m =>
       forallb (fun c => Qle_bool 0 (amounts m c) && is_whole (amounts m c)) counters)
       (phases ++ moves)
  && forallb (fun c => existsb (legal (unit c)) phases && existsb (legal (unit c)) moves
                       && existsb (Nat.eqb c) counters) terminal
  && forallb (fun c => existsb (Nat.eqb c) terminal || Qle_bool (nth c prices 0) 0) counters
  && Qle_bool 0 loss && Qle_bool (1 - coldest) loss.

Definition within (s t : position) : Prop := forall c, In c counters -> s c <= t c.

Definition proper (s : position) : Prop :=
  forall c, In c counters -> 0 <= s c /\ (In c terminal -> exists z, s c == inject_Z z).

Lemma legal_within s m : legal s m = true <-> within (amounts m) s.
Proof. unfold legal. rewrite forallb_forall. now setoid_rewrite Qle_bool_iff. Qed.

Lemma legal_more s t m : within s t -> legal s m = true -> legal t m = true.
Proof. rewrite !legal_within. intros T S c C. specialize (S c C). specialize (T c C). lra. Qed.

Lemma worth_linear cs s t u k : (forall c, s c == t c * k + u c) ->
  worth cs s == worth cs t * k + worth cs u.
Proof. intros E. induction cs as [|c cs IH]; cbn [worth]; rewrite ?Exact.add_eq, ?IH, ?E; ring. Qed.

Lemma worth_play s m : worth counters (play s m) == cost m * -1 + worth counters s.
Proof. apply worth_linear. intros c. unfold play. ring. Qed.

Lemma heat_range s ms : forall last hs,
  cooling last ms hs = true -> coldest <= heat ms hs s <= last.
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
  worth counters s - loss
  + match p with Constructor => 0 | Destructor => 1 - heat phases heats s end.

Lemma promise_kept loss : valid loss = true -> forall p s n,
  proper s -> n <= promise loss p s -> lasts counters terminal phases moves p s n.
Proof.
  unfold valid. rewrite !andb_true_iff.
  intros [[[[[[Cool Moves] Signs] Units] Prices] L0] L1] p s n.
  Exact.facts. destruct (Exact.archimedes n) as [k K%Qlt_le_weak]. revert p s n K.
  induction k as [|k IH]; intros p s n K S N; [now apply long_enough|].
  rewrite Exact.successor in K. unfold promise in *.
  assert (Rest : forall m, In m phases \/ In m moves -> legal s m = true ->
    proper (play s m) /\ within (play s m) s).
  { intros m I%in_or_app%(Exact.each Signs) M%legal_within. unfold play.
    split; intros c C; destruct (andb_prop _ _ (Exact.each I C)) as [P W%Qeq_bool_eq];
      specialize (M c C); Exact.facts; [|lra].
    split; [lra|]. intros [z Z]%(S c C). exists (z + - Qfloor (amounts m c))%Z.
    rewrite inject_Z_plus, inject_Z_opp. lra. }
  destruct (find (fun c => negb (Qeq_bool (s c) 0)) terminal) as [c|] eqn:F.
  - apply find_some in F as [T E%negb_true_iff%Qeq_bool_neq].
    assert (Live : ~ over terminal s) by auto.
    assert (W : within (unit c) s).
    { intros d [P Whole]%S. unfold unit. destruct (Nat.eqb_spec c d) as [<-|]; [|exact P].
      destruct (Whole T) as [z Z]. rewrite Z in *. unfold Qle, Qeq in *. cbn in *. lia. }
    apply (Exact.each Units) in T. rewrite !andb_true_iff, !existsb_exists in T.
    destruct T as [[(u & U & Lu) (a & A & La)] _]. apply (legal_more _ _ _ W) in Lu, La.
    destruct p.
    + destruct (find (legal s) phases) as [m|] eqn:M; [|now rewrite (find_none _ _ M u U) in Lu].
      apply constructor_moves with m; trivial. pose proof (heat_phase _ _ _ _ _ Cool M).
      apply find_some in M as [I M]. destruct (Rest m (or_introl I) M) as [P Less].
      pose proof (heat_more _ _ _ Less _ _ Cool). apply IH; rewrite ?worth_play; trivial; lra.
    + apply destructor_moves; eauto. intros m I M. destruct (Rest m (or_intror I) M) as [P _].
      apply (Exact.each Moves) in I. apply legal_within in M. Exact.facts.
      pose proof (heat_more _ _ _ M _ _ Cool). apply IH; rewrite ?worth_play; trivial; lra.
  - apply long_enough. pose proof (heat_range s _ _ _ Cool).
    enough (W : forall cs, incl cs counters -> worth cs s <= 0).
    { specialize (W _ (incl_refl _)). destruct p; lra. }
    induction cs as [|c cs Others]; cbn [worth]; [intros; lra|]. intros [C R%Others]%incl_cons_inv.
    rewrite Exact.add_eq. destruct (S c C) as [P _].
    apply (Exact.each Prices), orb_prop in C as [(d & D & <-%Nat.eqb_eq)%existsb_exists|C].
    + apply (find_none _ _ F), negb_false_iff in D. Exact.facts. nra.
    + Exact.facts. nra.
Qed.

Definition check (budgets : list (Q * Q)) (period : Q) (p : player) (a b : Q) : bool :=
  let loss := if Qle_bool 1 coldest then 0 else 1 - coldest in
  let slopes := amounts (map fst budgets) in let constants := amounts (map snd budgets) in
  valid loss && Qle_bool 0 period
  && forallb (fun c => Qle_bool 0 (slopes c) && Qle_bool 0 (constants c)) counters
  && forallb (fun c => is_whole (slopes c * period) && is_whole (constants c)) terminal
  && Qle_bool a (worth counters slopes)
  && Qle_bool b (worth counters constants - loss
                 + match p with Constructor => 0 | Destructor => 1 - hd 0 heats end).

Theorem long budgets period p a b M n : multiple period M -> n == a * M + b ->
  check budgets period p a b = true -> lasts counters terminal phases moves p (start budgets M) n.
Proof.
  unfold check. rewrite !andb_true_iff. intros [k K] N [[[[[V P] Signs] Whole] A] B]. Exact.facts.
  assert (0 <= inject_Z (Z.of_nat k)) by (rewrite <- (Zle_Qle 0); lia). assert (0 <= M) by nra.
  assert (E : forall c, start budgets M c
    == amounts (map fst budgets) c * M + amounts (map snd budgets) c).
  { clear. unfold start, amounts. induction budgets as [|[a b] l IH]; intros [];
    cbn [map nth fst snd]; try apply IH; ring. }
  apply (promise_kept _ V).
  - intros c C%(Exact.each Signs). split; [rewrite E; Exact.facts; nra|].
    intros [X%Qeq_bool_eq Y%Qeq_bool_eq]%(Exact.each Whole)%andb_prop.
    eexists (_ * Z.of_nat k + _)%Z. rewrite inject_Z_plus, inject_Z_mult, E, K, Qmult_assoc.
    apply Qplus_comp; [apply Qmult_comp; [exact X | reflexivity] | exact Y].
  - unfold valid in V. Exact.facts.
    pose proof (heat_range (start budgets M) phases (hd 0 heats) heats ltac:(assumption)).
    unfold promise. rewrite (worth_linear _ _ _ _ _ E). destruct p; nra.
Qed.

End Game.
End Prices.
