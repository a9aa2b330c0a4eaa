/- A mixed strategy gives a probability to each pure strategy, in their order. -/
def mean {A : Type} : List A → List Rat → (A → Rat) → Rat
  | a :: moves, p :: odds, f => f a * p + mean moves odds f
  | _, _, _ => 0

def mixed {A : Type} (moves : List A) (odds : List Rat) : Prop :=
  odds.length = moves.length ∧ (∀ p ∈ odds, 0 ≤ p) ∧ mean moves odds (fun _ => 1) = 1
