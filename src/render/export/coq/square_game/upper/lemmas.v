(* The facts about a few squares that the destructor's strategy needs. T is a target, R is the next
   target to its right, B is a placed square, and W1, W2, ... are further moves. *)
Module Lemmas.
Import Squares.

(* The candidates: they abut B, and are in line with T. *)
Definition above (B T : square) : square := (fst T, snd B + 1).
Definition below (B T : square) : square := (fst T, snd B - 1).
Definition right_of (B T : square) : square := (fst B + 1, snd T).
Definition left_of (B T : square) : square := (fst B - 1, snd T).
Definition candidates B T := [above B T; right_of B T; below B T; left_of B T].

Definition adjacent (T R : square) : Prop :=
  fst T + 1 < fst R /\ fst R < fst T + 2 /\ snd R = snd T.

(* The move c is off the board, or it meets a square U that leaves room for the others. *)
Definition blocked m n (c U : square) (others : list square) : Prop :=
  off_board m n c \/ meet U c /\ Forall (fun W => apart W U) others.

(* A target that a placed square meets takes at most three more moves. *)
Definition four : Prop := forall T B W1 W2 W3 W4,
  let moves := [W1; W2; W3; W4] in
  meet B T -> packing (B :: moves) -> sorted moves -> Forall (fun W => meet W T) moves -> False.

(* If it takes three, some candidate meets it and is legal. *)
Definition reply : Prop := forall m n T B W1 W2 W3 U1 U2 U3 U4,
  let moves := [W1; W2; W3] in
  let useless c U := apart c T \/ blocked m n c U (B :: moves) in
  meet B T -> packing (B :: moves) -> sorted moves -> Forall (fun W => meet W T) moves ->
  Forall (on_board m n) (T :: moves) ->
  useless (above B T) U1 -> useless (right_of B T) U2 ->
  useless (below B T) U3 -> useless (left_of B T) U4 -> False.

(* Such a candidate leaves room for at most one. *)
Definition after : Prop := forall T B W1 W2,
  meet B T -> packing [B; W1; W2] -> meet W1 T -> meet W2 T ->
  Exists (fun c => meet c T /\ apart W1 c /\ apart W2 c) (candidates B T) -> False.

(* If two targets that B meets take five moves, a move at the side of B is legal. *)
Definition side : Prop := forall m n T R B W1 W2 W3 W4 W5 U1 U2,
  let moves := [W1; W2; W3; W4; W5] in
  adjacent T R -> meet B T -> meet B R -> packing (B :: moves) -> sorted moves ->
  Forall (fun W => meet W T \/ meet W R) moves -> Forall (on_board m n) (T :: R :: moves) ->
  blocked m n (left_of B T) U1 (B :: moves) -> blocked m n (right_of B T) U2 (B :: moves) -> False.

(* After a side move, whatever meets the near target meets the far one. *)
Definition merge : Prop := forall T R B W,
  adjacent T R -> meet B T -> meet B R ->
  apart W (left_of B T) /\ meet W T /\ apart W R \/
  apart W (right_of B T) /\ meet W R /\ apart W T -> False.

Definition hold : Prop := four /\ reply /\ after /\ side /\ merge.

End Lemmas.
