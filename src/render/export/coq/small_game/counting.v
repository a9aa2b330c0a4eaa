(* The game lasts while a cell is active, and a move covers from 1 to [most] active cells. *)
Module Counting.

Fixpoint ones (p : positive) : nat :=
  match p with xH => 1 | xO p => ones p | xI p => S (ones p) end.

Definition size (set : N) : Z := match set with N0 => 0 | Npos p => Z.of_nat (ones p) end.

Lemma size_double set :
  size (Pos.Ndouble set) = size set /\ size (Pos.Nsucc_double set) = size set + 1.
Proof. destruct set; cbn [size ones Pos.Ndouble Pos.Nsucc_double]; lia. Qed.

Lemma size_sign set : 0 <= size set /\ (size set = 0 <-> set = 0%N).
Proof. destruct set as [|p]; [easy|]. cbn [size]. induction p; cbn [ones]; lia. Qed.

Lemma size_split a b : size (N.ldiff a b) + size (N.land a b) = size a.
Proof.
  destruct a as [|p], b as [|q]; cbn [N.ldiff N.land]; [cbn; lia..|]. revert q.
  induction p as [p IH|p IH|]; intros [q|q|]; try specialize (IH q); cbn [Pos.ldiff Pos.land];
    rewrite ?(proj1 (size_double _)), ?(proj2 (size_double _)); cbn [size ones] in *; lia.
Qed.

Section Moves.
Variable moves : list move.
Variable most : Z.
Variable cells : nat.

(* No move covers too much, and each cell has a move that needs only it. *)
Definition suits : bool :=
  let serves i m := N.eqb (needs m) (2 ^ i) && N.testbit (covers m) i in
  (0 <? most) && forallb (fun m => size (covers m) <=? most) moves &&
  forallb (fun i => existsb (serves (N.of_nat i)) moves) (seq 0 cells).

Definition room (b : board) : N := N.land (unobstructed b) (N.ones (N.of_nat cells)).

Definition tidy (b : board) : Prop :=
  forall i, N.testbit (active b) i = true -> N.testbit (room b) i = true.

Definition enough (who : player) (b : board) (n : Z) : bool :=
  match who with
  | Constructor => most * (n - 1) <? size (active b)
  | Destructor => size (active b) <=? n
  end.

Definition counts (who : player) (b : board) (n : Z) : bool :=
  if enough who b n then N.eqb (N.ldiff (active b) (room b)) 0 else false.

Hypothesis Suits : suits = true.

Lemma tidy_play b m : tidy b -> tidy (play b m).
Proof.
  intros T i. specialize (T i). unfold room, play in *. cbn [active unobstructed].
  destruct (obstructs m); rewrite !N.land_spec, !N.ldiff_spec, !andb_true_iff in *; tauto.
Qed.

Lemma size_play b m : In m (filter (legal b) moves) ->
  size (active b) - most <= size (active (play b m)) < size (active b).
Proof.
  apply andb_prop in Suits as [[_ Most]%andb_prop _].
  intros [M%(Exact.each Most) L]%filter_In. unfold legal in L. cbn [play active].
  destruct (N.eqb_spec (N.land (active b) (covers m)) 0); [easy|].
  pose proof (size_split (active b) (covers m)). pose proof (size_split (covers m) (active b)) as S.
  rewrite N.land_comm in S. pose proof (size_sign (N.ldiff (covers m) (active b))).
  pose proof (size_sign (N.land (active b) (covers m))). lia.
Qed.

Lemma over_when_empty b : tidy b -> filter (legal b) moves = [] -> size (active b) = 0.
Proof.
  apply andb_prop in Suits as [_ Serves]. intros T Over. apply size_sign.
  destruct (N.eq_dec (active b) 0) as [|Bit%N.bit_log2]; [easy|]. set (i := N.log2 _) in Bit.
  pose proof (T i Bit) as R. unfold room in R. rewrite N.land_spec in R.
  apply andb_prop in R as [Free Inside%N.ones_spec_iff].
  assert (I : In (N.to_nat i) (seq 0 cells)) by (apply in_seq; lia).
  apply (Exact.each Serves), existsb_exists in I as (m & M & [Needs%N.eqb_eq Covers]%andb_prop).
  rewrite N2Nat.id in *. enough (L : In m (filter (legal b) moves)) by now rewrite Over in L.
  apply filter_In. split; [exact M|]. unfold legal.
  destruct (N.eqb_spec (N.land (active b) (covers m)) 0) as [E|_].
  - apply (f_equal (fun set => N.testbit set i)) in E. now rewrite N.land_spec, Bit, Covers in E.
  - apply N.eqb_eq, N.bits_inj_0. intros j. rewrite N.ldiff_spec, Needs, N.pow2_bits_eqb.
    destruct (N.eqb_spec i j) as [<-|]; [now rewrite Free|easy].
Qed.

Theorem counted who mover b n : counts who b n = true -> secures moves who mover b n.
Proof.
  unfold counts. destruct (enough who b n) eqn:E; [|easy]. intros D%N.eqb_eq.
  assert (T : tidy b).
  { intros i Bit. apply (f_equal (fun set => N.testbit set i)) in D.
    rewrite N.ldiff_spec, Bit in D. now destruct (N.testbit (room b) i). }
  assert (Most : 0 < most) by (unfold suits in Suits; lia).
  clear D. remember (size (active b)) as k eqn:K. pose proof (proj1 (size_sign (active b))) as P.
  rewrite <- K in P. revert mover b n E T K. pattern k. apply Zlt_0_ind; [|exact P]. clear k P.
  intros k IH _ mover b n E T ->.
  assert (Next :
    forall p m, In m (filter (legal b) moves) -> secures moves who p (play b m) (n - 1)).
  { intros p m M%size_play. pose proof (size_sign (active (play b m))).
    apply (IH (size (active (play b m)))); auto using tidy_play; [lia|].
    unfold enough in *. destruct who; lia. }
  destruct (filter (legal b) moves) as [|m rest] eqn:L.
  - apply game_over; [exact L|]. apply over_when_empty in L; [|exact T].
    unfold enough in E. destruct who; nia.
  - assert (mover = who \/ mover = other who) as [->| ->] by (destruct mover, who; auto).
    + apply some_move with m; rewrite ?L; auto using in_eq.
    + apply every_move; rewrite L; [easy|auto].
Qed.

End Moves.
End Counting.
