(* The triangles that share an edge with a triangle. *)
Definition sides (triangle : cell) : list cell :=
  let (x, y) := triangle in
    [(x - 1, y); (x + 1, y); (x, if is_even triangle then y - 1 else y + 1)].

(* An edge-connected set of triangles grows from one, by a new neighbour at a time. *)
Inductive polyiamond : list cell -> Prop :=
| one_triangle t : polyiamond [t]
| one_more set t new :
    polyiamond set -> In t set -> In new (sides t) -> ~ In new set -> polyiamond (new :: set).

Definition outside (set : list cell) (t : cell) : bool :=
  negb (existsb (fun a => (fst a =? fst t) && (snd a =? snd t)) set).

Definition perimeter (set : list cell) : nat := length (filter (outside set) (flat_map sides set)).
