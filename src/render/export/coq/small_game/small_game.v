Local Open Scope Z_scope.

(* A set of cells is a number, in which the cell (x, y) is the bit y * width + x. *)
Definition cells_where (width height : nat) (test : nat -> nat -> bool) : N :=
  let add set '(x, y) := if test x y then N.setbit set (N.of_nat (y * width + x)) else set in
  fold_left add (list_prod (seq 0 width) (seq 0 height)) 0%N.

(* At the start every cell is active, and none is obstructed. A move is legal if none of the cells
   that it needs is obstructed, and some cell that it covers is active. The cells that it covers
   are then no longer active, and it may obstruct them too. *)
Record board := Board { active : N; unobstructed : N }.
Record move := Move { needs : N; covers : N; obstructs : bool }.

Definition legal (b : board) (m : move) : bool :=
  if N.eqb (N.land (active b) (covers m)) 0 then false
  else N.eqb (N.ldiff (needs m) (unobstructed b)) 0.

Definition play (b : board) (m : move) : board :=
  Board (N.ldiff (active b) (covers m))
    (if obstructs m then N.ldiff (unobstructed b) (covers m) else unobstructed b).

Inductive player := Constructor | Destructor.
Definition other (p : player) : player :=
  match p with Constructor => Destructor | Destructor => Constructor end.

(* [secures moves who mover b n]: if the players take turns from [b], with [mover] first, [who] can
   make sure of at least [n] moves in all if he is the constructor, and else of at most [n]. *)
Inductive secures (moves : list move) (who : player) : player -> board -> Z -> Prop :=
| game_over mover b n :
    filter (legal b) moves = [] ->
    match who with Constructor => n <= 0 | Destructor => 0 <= n end ->
    secures moves who mover b n
| some_move b n m :
    In m (filter (legal b) moves) -> secures moves who (other who) (play b m) (n - 1) ->
    secures moves who who b n
| every_move b n :
    filter (legal b) moves <> [] ->
    (forall m, In m (filter (legal b) moves) -> secures moves who who (play b m) (n - 1)) ->
    secures moves who (other who) b n.
