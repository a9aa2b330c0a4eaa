(* The square game. A constructor and a destructor take turns to place unit squares on the board
   [0, m] x [0, n], parallel to its sides and with disjoint interiors, until none fits. *)
Inductive player := Constructor | Destructor.

(* The square [x, x + 1] x [y, y + 1] is named by its corner (x, y). *)
Definition square := (Q * Q)%type.

Definition apart (a b : square) : Prop :=
  fst a + 1 <= fst b \/ fst b + 1 <= fst a \/ snd a + 1 <= snd b \/ snd b + 1 <= snd a.

Definition legal (m n : Q) (placed : list square) (a : square) : Prop :=
  0 <= fst a /\ fst a + 1 <= m /\ 0 <= snd a /\ snd a + 1 <= n /\ Forall (apart a) placed.

(* The destructor can end the game within k more moves, counting those of both players. *)
Fixpoint at_most (m n : Q) (k : nat) (turn : player) (placed : list square) : Prop :=
  let ok := legal m n placed in
  match k, turn with
  | O, _ => ~ exists a, ok a
  | S k, Constructor => forall a, ok a -> at_most m n k Destructor (a :: placed)
  | S k, Destructor =>
    (exists a, ok a) -> exists a, ok a /\ at_most m n k Constructor (a :: placed)
  end.

(* The constructor can make the game last k more moves. *)
Fixpoint at_least (m n : Q) (k : nat) (turn : player) (placed : list square) : Prop :=
  let ok := legal m n placed in
  match k, turn with
  | O, _ => True
  | S k, Constructor => exists a, ok a /\ at_least m n k Destructor (a :: placed)
  | S k, Destructor =>
    (exists a, ok a) /\ forall a, ok a -> at_least m n k Constructor (a :: placed)
  end.

Definition whole (k : nat) : Q := inject_Z (Z.of_nat k).
Definition multiple (p m : Q) : Prop := exists k, m == p * whole k.

(* The same from the empty board, for a bound that need not be whole. *)
Definition ends_within (m n : Q) (first : player) (bound : Q) : Prop :=
  exists k, whole k <= bound /\ at_most m n k first [].
Definition lasts (m n : Q) (first : player) (bound : Q) : Prop :=
  exists k, bound <= whole k /\ at_least m n k first [].
