Local Open Scope nat_scope.

(* Green Hackenbush. A position is a list of edges between numbered vertices, and 0 is the root. A
   move cuts an edge, and all that loses its path to the root falls. Who cannot move has lost. *)
Definition edge := (N * N)%type.

Fixpoint among (vertices : list N) (v : N) : bool :=
  match vertices with [] => false | w :: others => if N.eqb w v then true else among others v end.

Definition touches (vertices : list N) (e : edge) : bool :=
  if among vertices (fst e) then true else among vertices (snd e).

(* The vertices that are at most [steps] edges away from those [found]. *)
Fixpoint spread (steps : nat) (found : list N) (edges : list edge) : list N :=
  match steps, partition (touches found) edges with
  | S steps, ((_ :: _) as near, far) => spread steps (found ++ map fst near ++ map snd near) far
  | _, _ => found
  end.

Definition standing (edges : list edge) : list edge :=
  filter (touches (spread (length edges) [0%N] edges)) edges.

Fixpoint cuts (edges : list edge) : list (list edge) :=
  match edges with [] => [] | e :: others => others :: map (cons e) (cuts others) end.

Definition options (p : list edge) : list (list edge) := map standing (cuts p).

(* The nim-value is the least number that is not the nim-value of an option. *)
Inductive nim_value (p : list edge) (n : nat) : Prop :=
| least_missing (value : list edge -> nat) :
    (forall q, In q (options p) -> nim_value q (value q)) ->
    (forall k, k < n -> In k (map value (options p))) -> ~ In n (map value (options p)) ->
    nim_value p n.

(* Whether the player to move wins or loses. *)
Inductive wins (p : list edge) : Prop :=
| by_cutting q : In q (options p) -> loses q -> wins p
with loses (p : list edge) : Prop :=
| whatever_he_cuts : (forall q, In q (options p) -> wins q) -> loses p.
