(* A position gives each counter, numbered from 0, an amount. A move is a list of amounts to
   subtract, and is legal if no counter goes negative. The game is over when all terminal counters
   are 0. The constructor always plays the first of his phases that is legal. *)
Inductive player := Constructor | Destructor.
Definition position := nat -> Q.
Definition amounts (l : list Q) : position := fun c => nth c l 0.

(* A budget (a, b) starts its counter at a * M + b. *)
Definition start (budgets : list (Q * Q)) (M : Q) : position :=
  amounts (map (fun '(a, b) => a * M + b) budgets).
Definition multiple (d M : Q) : Prop := exists k : nat, M == d * inject_Z (Z.of_nat k).

Section CounterGame.
Variable counters terminal : list nat.
Variable phases moves : list (list Q).

Definition legal (s : position) (m : list Q) : bool :=
  forallb (fun c => Qle_bool (amounts m c) (s c)) counters.
Definition play (s : position) (m : list Q) : position := fun c => s c - amounts m c.
Definition over (s : position) : Prop := forall c, In c terminal -> s c == 0.

(* [lasts p s n]: from [s], with [p] to move, at least [n] more moves are made, whatever the
   destructor does. *)
Inductive lasts : player -> position -> Q -> Prop :=
| long_enough p s n : n <= 0 -> lasts p s n
| constructor_moves s n m :
    ~ over s -> find (legal s) phases = Some m ->
    lasts Destructor (play s m) (n - 1) -> lasts Constructor s n
| destructor_moves s n :
    ~ over s -> (exists m, In m moves /\ legal s m = true) ->
    (forall m, In m moves -> legal s m = true -> lasts Constructor (play s m) (n - 1)) ->
    lasts Destructor s n.

End CounterGame.
