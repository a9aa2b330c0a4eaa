(* A sub-board is 2 x 2 blocks, and is named by the least of them. Breaker picks, of the four that
   hold a block, the one that he has picked least recently. *)
Module Schedule.
Import Cells.

Definition holding (block : cell) : list cell :=
  let (i, j) := block in [(i, j); (i - 1, j); (i, j - 1); (i - 1, j - 1)].

Definition overlapping (board : cell) : list cell :=
  let (i, j) := board in
  [(i - 1, j - 1); (i - 1, j); (i - 1, j + 1); (i, j - 1);
   (i, j + 1); (i + 1, j - 1); (i + 1, j); (i + 1, j + 1)].

Lemma holding_overlap block a b :
  In a (holding block) -> In b (holding block) -> a <> b -> In a (overlapping b).
Proof.
  destruct block as [i j]. intros [<-|[<-|[<-|[<-|[]]]]] [<-|[<-|[<-|[<-|[]]]]]; try easy;
    intros _; cbn; rewrite ?Z.sub_add; tauto.
Qed.

(* How long ago a sub-board was picked. [picks] has the latest first. *)
Fixpoint age (picks : list cell) (board : cell) : nat :=
  match picks with [] => O | a :: picks => if equal a board then O else S (age picks board) end.

Lemma oldest picks block :
  exists a, In a (holding block) /\ forall b, In b (holding block) ->
    (age picks b <= age picks a)%nat.
Proof.
  assert (Some : holding block <> []) by now destruct block.
  induction (holding block) as [|a [|b l] IH]; [easy| |].
  - exists a. split; [apply in_eq|]. now intros b [<-|[]].
  - destruct IH as (c & C & Most); [easy|].
    destruct (Nat.le_ge_cases (age picks a) (age picks c)); [exists c|exists a];
      (split; [auto using in_eq, in_cons|]); intros d [<-|D%Most]; lia.
Qed.

(* How often the sub-board may yet be passed over: once for each neighbour that is no younger. *)
Definition rivals (picks : list cell) (board : cell) : nat :=
  length (filter (fun a => (age picks board <=? age picks a)%nat) (overlapping board)).

Lemma rivals_most picks board : (rivals picks board <= 8)%nat.
Proof.
  unfold rivals. replace 8%nat with (length (overlapping board)) by now destruct board.
  induction (overlapping board) as [|a l IH]; cbn [filter]; [|destruct (_ <=? _)%nat]; cbn; lia.
Qed.

Lemma passed_over picks a board : a <> board ->
  (rivals (a :: picks) board <= rivals picks board)%nat /\
  (In a (overlapping board) -> (age picks board <= age picks a)%nat ->
   (rivals (a :: picks) board < rivals picks board)%nat).
Proof.
  intros Other. unfold rivals. cbn [age]. destruct (equal_spec a board); [easy|].
  induction (overlapping board) as [|b l IH]; [easy|]. cbn [filter In].
  set (after := filter _ l) in *. set (before := filter _ l) in *. clearbody after before.
  destruct (equal_spec a b) as [<-|]; cbn [Nat.leb].
  - destruct (Nat.leb_spec (age picks board) (age picks a)); cbn [length]; intuition lia.
  - destruct (_ <=? _)%nat; cbn [length]; intuition (congruence || lia).
Qed.

End Schedule.
