(* The strategy rule, with every position as a row. Those that the devil loses do not pass. *)
Module Trap.
Import Cells.
Section Walls.
Variables low high : Z.

(* The king's layer, and what is left of the walls. *)
Definition position := (Z * (Z * Z))%type.

Definition key (p : position) : positive :=
  let digits z := Strategy.before (N.succ_pos (Z.abs_N z)) in
  digits (fst p) (digits (fst (snd p)) (digits (snd (snd p)) 1%positive)).

Definition same_position : forall p q : position, {p = q} + {p <> q}.
Proof. decide equality; [apply same|apply Z.eq_dec]. Defined.

Definition answered (known : position -> option unit) (p : position) (_ : unit) : bool :=
  let '(king, (a, b)) := p in
  let serves rest :=
    (0 <=? fst rest) && (0 <=? snd rest) &&
    ((low <? king - 1) || (fst rest =? 0)) && ((king + 1 <? high) || (snd rest =? 0)) &&
    forallb (fun to => if known (to, rest) then true else false)
      (span (Z.max (king - 1) (low + 1)) (Z.min (king + 1) (high - 1))) in
  (a =? 0) && (b =? 0) || existsb serves [(a - 1, b); (a, b - 1)].

Definition check (most : Z) : bool :=
  let walls := rectangle (0, 0) (most, most) in
  let rows := flat_map (fun rest => map (fun king => (king, rest, tt)) (span low high)) walls in
  let known := Strategy.proved key same_position answered rows in
  forallb (fun rest => if known (0, rest) then true else false) walls.

Theorem holds most : check most = true ->
  forall a b, 0 <= a <= most -> 0 <= b <= most -> trapped low high 0 a b.
Proof.
  intros C a b A B. apply (Exact.each (a := (a, b))) in C; [|now apply in_rectangle].
  cbn beta in C.
  destruct (Strategy.proved _ _ _ _ _) as [u|] eqn:P; [|easy]. revert P.
  apply (Strategy.ends _ _ _ (fun p _ => trapped low high (fst p) (fst (snd p)) (snd (snd p)))).
  clear. intros known [king [a b]] u Known [Over|([a' b'] & Rest & S)%existsb_exists]%orb_prop;
    cbn [fst snd] in *; [apply Walled; lia|].
  apply andb_prop in S as [Legal Next]. apply (Bite _ _ _ _ _ a' b' Rest); try lia.
  intros to Near Between. apply (Exact.each (a := to)) in Next; [|apply in_span; lia].
  cbn beta in Next. destruct (known _) eqn:K; [exact (Known _ _ K)|easy].
Qed.

End Walls.
End Trap.
