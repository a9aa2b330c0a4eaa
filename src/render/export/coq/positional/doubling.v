(* Maker answers each cell with its twin, and so ends with a cell of every pair. A tree of cases
   shows that he then owns a winning set. *)
Module Doubling.
Import Names Invariant.

(* Maker owns the first twin, or else the second. *)
Inductive cases := Owned | Either (x twin : string) (first second : cases).

Definition opponent (p : player) : player := match p with Maker => Breaker | Breaker => Maker end.
Definition exchanged (s : position) : position := Position (breaker s) (maker s).

Section Board.
Variable cells : list string.
Variable sets : list (list string).
Variable pairs : list (string * string).

Definition twins : list (list string) := map (fun p => [fst p; snd p]) pairs.

Fixpoint wins_with (owned : list string) (tree : cases) : bool :=
  match tree with
  | Owned => existsb (forallb (has owned)) sets
  | Either x y first second =>
    has cells x && has cells y && existsb (forallb (has [x; y])) twins &&
    wins_with (x :: owned) first && wins_with (y :: owned) second
  end.

Lemma at_the_end s tree : (forall x, ~ free cells s x) -> ~ made twins s ->
  forall owned, incl owned (breaker s) -> wins_with owned tree = true -> made sets (exchanged s).
Proof.
  intros Full Split. induction tree as [|x y first First second Second]; intros owned I;
    cbn [wins_with].
  - intros (A & S & K%has_all)%existsb_exists. exists A. eauto using incl_tran.
  - rewrite !andb_true_iff. intros [[[[X%has_yes Y%has_yes] Pair] F] S].
    destruct (has_spec (breaker s) x); [apply (First (x :: owned)); auto using incl_cons|].
    destruct (has_spec (breaker s) y); [apply (Second (y :: owned)); auto using incl_cons|].
    destruct Split. apply existsb_exists in Pair as (A & T & K%has_all). exists A.
    split; [exact T|]. intros z [<-|[<-|[]]]%K; now apply (full_board cells).
Qed.

(* With the roles exchanged, Maker is the Breaker of the game whose sets are the pairs. *)
Lemma exchange tree queue s : wins_with [] tree = true -> wins cells twins Breaker queue s ->
  wins cells sets Maker (map opponent queue) (exchanged s).
Proof.
  intros Tree. assert (Free : forall s x, free cells (exchanged s) x <-> free cells s x)
    by (unfold free; cbn; tauto).
  induction 1 as [queue s Full Made|rest s x X _ IH|p rest s P [y Y] _ IH].
  - apply board_full; [intros x; now rewrite Free|]. split; [easy|]. intros _.
    apply (at_the_end s tree Full) with []; [now rewrite Made|easy..].
  - rewrite map_app in IH. apply (some_move _ _ _ _ _ x); [now apply Free|exact IH].
  - destruct p; [|easy]. apply every_move; [easy|exists y; now apply Free|].
    intros x X%Free%IH. now rewrite map_app in X.
Qed.

Theorem maker_wins tree queue s :
  wins_with [] tree && Pairing.check cells twins (exchanged s) pairs (map opponent queue) = true ->
  wins cells sets Maker queue s.
Proof.
  intros [Tree W%Pairing.breaker_wins%(exchange tree _ _ Tree)]%andb_prop.
  rewrite map_map, (map_ext _ (fun p => p)), map_id in W by now intros []. now destruct s.
Qed.

End Board.
End Doubling.
Import Doubling (cases(..)).
