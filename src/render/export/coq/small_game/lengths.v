(* A row claims a number of moves at a board where the opponent is to move. *)
Module Lengths.
Section Game.
Variable moves : list move.
Variable most : Z.
Variable cells : nat.
Variable who : player.

Notation counts := (Counting.counts most cells who).

Definition key (b : board) : positive := N.succ_pos (active b).

Definition same : forall a b : board, {a = b} + {a <> b}.
Proof. decide equality; apply N.eq_dec. Defined.

Definition as_good (claimed n : Z) : bool :=
  match who with Constructor => n <=? claimed | Destructor => claimed <=? n end.

Lemma weaken mover b claimed : secures moves who mover b claimed ->
  forall n, as_good claimed n = true -> secures moves who mover b n.
Proof.
  unfold as_good. induction 1 as [mover b c Over E|b c m M _ IH|b c L _ IH]; intros n G.
  - apply game_over; [exact Over|]. destruct who; lia.
  - apply (some_move _ _ _ _ m M), IH. destruct who; lia.
  - apply (every_move _ _ _ _ L). intros m M. apply (IH m M). destruct who; lia.
Qed.

Definition opponent_to_move (known : board -> option Z) (b : board) (n : Z) : bool :=
  if counts b n then true else match known b with Some c => as_good c n | None => false end.

Definition holder_to_move (known : board -> option Z) (b : board) (n : Z) : bool :=
  let serves m := if legal b m then opponent_to_move known (play b m) (n - 1) else false in
  if counts b n then true else Strategy.some serves moves.

Definition answered (known : board -> option Z) (b : board) (n : Z) : bool :=
  match filter (legal b) moves with
  | [] => false
  | challenges => forallb (fun m => holder_to_move known (play b m) (n - 1)) challenges
  end.

Section Proof.
Hypothesis Suits : Counting.suits moves most cells = true.
Variable known : board -> option Z.
Hypothesis Known : Strategy.sound (secures moves who (other who)) known.

Lemma opponent_secures b n : opponent_to_move known b n = true -> secures moves who (other who) b n.
Proof.
  unfold opponent_to_move. destruct (counts b n) eqn:C; [eauto using Counting.counted|].
  destruct (known b) eqn:K; [|easy]. now apply weaken, Known.
Qed.

Lemma holder_secures b n : holder_to_move known b n = true -> secures moves who who b n.
Proof.
  unfold holder_to_move. destruct (counts b n) eqn:C; [eauto using Counting.counted|].
  intros (m & M & S)%Strategy.some_spec. destruct (legal b m) eqn:L; [|easy].
  apply some_move with m; [now apply filter_In | now apply opponent_secures].
Qed.

End Proof.

(* A row of the certificate: the active cells, the unobstructed ones, and the claim. *)
Inductive row := Row (active unobstructed : N) (claim : Z).

Definition check (rows : list row) (start : board) (first second : Z) : bool :=
  let rows := map (fun '(Row a u n) => (Board a u, n)) rows in
  let known := Strategy.proved key same answered rows in
  Counting.suits moves most cells &&
  holder_to_move known start first && opponent_to_move known start second.

Theorem secured rows start first second : check rows start first second = true ->
  secures moves who who start first /\ secures moves who (other who) start second.
Proof.
  intros [[Suits F]%andb_prop S]%andb_prop. set (known := Strategy.proved _ _ _ _) in *.
  enough (Known : Strategy.sound (secures moves who (other who)) known)
    by eauto using holder_secures, opponent_secures.
  apply Strategy.ends. intros earlier b n Known A. unfold answered in A.
  apply every_move; destruct (filter (legal b) moves); try easy.
  intros challenge C. apply (holder_secures Suits _ Known), (Exact.each A C).
Qed.

End Game.
End Lengths.
Import Lengths (row(..)).
