/- The line through two points. `ends` has the two values of each variable. -/
namespace Line
open Linear

def first (ends : List (Rat × Rat)) := point (ends.map (·.1))
def second (ends : List (Rat × Rat)) := point (ends.map (·.2))
def after (ends : List (Rat × Rat)) (k : Rat) := ends.map fun e => k * (e.2 - e.1) + e.1
def change (ends : List (Rat × Rat)) (f : Form) := value (second ends) f - value (first ends) f

theorem point_after ends k j :
    point (after ends k) j = k * (second ends j - first ends j) + first ends j := by
  cases j <;> simp only [first, second, point, Linear.get, after]
  · grind
  next j =>
    induction ends generalizing j with
    | nil => simp only [List.map_nil, Linear.get]; grind
    | cons e ends ih => cases j <;> simp only [List.map_cons, Linear.get, ih]

theorem written_after ends k f :
    written (point (after ends k)) f = k * change ends f + written (first ends) f := by
  rw [written_eq, first, written_eq, ← first, change]
  induction f with
  | nil => grind [value]
  | cons t f ih => cases t; simp only [value, ih, point_after]; grind

theorem some_after ends k {p : List Rat → Prop} (h : p (after ends k)) : Some ends.length p := by
  rw [show ends.length = (after ends k).length by simp [after]]
  exact some_intro _ _ h

end Line
