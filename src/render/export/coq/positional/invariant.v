(* A player wins who can keep up a property that means a win on the full board. *)
Module Invariant.
Import Names.
Section Board.
Variable cells : list string.
Variable sets : list (list string).
Notation free := (free cells).

Definition open (s : position) : list string :=
  filter (fun x => negb (has (maker s) x) && negb (has (breaker s) x)) cells.

Lemma open_free s x : In x (open s) <-> free s x.
Proof.
  unfold open, free. rewrite filter_In.
  destruct (has_spec (maker s) x), (has_spec (breaker s) x); cbn; intuition discriminate.
Qed.

Lemma free_take p x s y : free (take p x s) y <-> free s y /\ x <> y.
Proof. destruct p; unfold free; cbn; tauto. Qed.

Lemma full_board s x : (forall y, ~ free s y) -> In x cells -> ~ In x (breaker s) -> In x (maker s).
Proof. intros F C B. destruct (has_spec (maker s) x); [trivial | now destruct (F x)]. Qed.

Theorem keep who (P : list player -> position -> Prop) :
  (forall s, ~ P [] s) ->
  (forall queue s, P queue s -> (forall x, ~ free s x) -> made sets s <-> who = Maker) ->
  (forall rest s x, P (who :: rest) s -> free s x ->
     exists y, free s y /\ P (rest ++ [who]) (take who y s)) ->
  (forall p rest s x, p <> who -> P (p :: rest) s -> free s x -> P (rest ++ [p]) (take p x s)) ->
  forall queue s, P queue s -> wins cells sets who queue s.
Proof.
  intros Nobody Full Own Other.
  enough (W : forall n l queue s, (length l < n)%nat -> (forall x, free s x -> In x l) ->
    P queue s -> wins cells sets who queue s).
  { intros queue s. apply (W (S (length cells)) cells); [lia | now intros x []]. }
  induction n as [|n IH]; intros l queue s N L H; [lia|].
  assert (Next : forall p x queue, free s x -> P queue (take p x s) ->
    wins cells sets who queue (take p x s)).
  { intros p x later X. apply (IH (remove string_dec x l)).
    - pose proof (remove_length_lt string_dec l x (L x X)). lia.
    - intros y [Y%L ?]%free_take. apply in_in_remove; auto. }
  destruct (open s) as [|x others] eqn:O.
  - assert (F : forall x, ~ free s x) by (intros x X%open_free; now rewrite O in X).
    apply board_full; eauto.
  - assert (X : free s x) by (apply open_free; rewrite O; now left).
    destruct queue as [|p rest]; [now apply Nobody in H|].
    assert (p = who \/ p <> who) as [->|] by (destruct p, who; auto; now right).
    + destruct (Own _ _ _ H X) as [y [Y K]]. apply some_move with y; auto.
    + apply every_move; eauto.
Qed.

End Board.

(* [rare p queue]: [p] never takes two cells running. *)
Definition same (p q : player) : bool :=
  match p, q with Maker, Maker | Breaker, Breaker => true | _, _ => false end.

Definition rare (p : player) (queue : list player) : bool :=
  Nat.leb (length (filter (same p) queue)) 1 && Nat.leb 2 (length queue).

Lemma rare_next p q rest : rare p (q :: rest) = true -> rare p (rest ++ [q]) = true.
Proof.
  unfold rare. rewrite !andb_true_iff, !Nat.leb_le, filter_app, !app_length.
  cbn. destruct (same p q); cbn; lia.
Qed.

Lemma rare_other p rest : rare p (p :: rest) = true -> hd p (rest ++ [p]) <> p.
Proof. destruct p, rest as [|[] rest]; cbn; discriminate. Qed.

End Invariant.
