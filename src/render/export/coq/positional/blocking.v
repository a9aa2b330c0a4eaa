(* At the leaves of Breaker's strategy graph, he has a pairing or the weights are small. *)
Module Blocking.
Import Names Invariant.
Section Board.
Variable cells : list string.
Variable sets : list (list string).
Variable base : Q.

(* The margin that the weights need is that of Breaker's whole turn, after some part of the
   queue. *)
Definition light (queue : list player) (s : position) : bool :=
  let heavier w x :=
    let v := Beck.sum base s (Weights.through has x sets) in if Qle_bool v w then w else v in
  let heaviest := fold_left heavier (open cells s) 0 in
  let turn := inject_Z (Z.of_nat (length (filter (same Breaker) queue))) in
  let margin i := Beck.margin base (firstn i queue) turn in
  Strategy.some (fun i => Beck.check cells sets base queue s (margin i) heaviest)
    (seq 0 (S (length queue))).

Definition blocked (queue : list player) (s : position) (pairs : list (string * string)) : bool :=
  if pairs then light queue s else Pairing.check cells sets s pairs queue.

Lemma blocked_wins queue s pairs : blocked queue s pairs = true -> wins cells sets Breaker queue s.
Proof.
  destruct pairs; [|apply Pairing.breaker_wins].
  now intros (i & _ & W%Beck.breaker_wins)%Strategy.some_spec.
Qed.

End Board.
End Blocking.
