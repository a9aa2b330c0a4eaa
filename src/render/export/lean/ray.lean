/- If a step from one feasible point to another moves toward no bound, it can be repeated. -/
namespace Ray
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

def recedes (ends : List (Rat × Rat)) (r : Row) : Bool :=
  Point.test (first ends) r &&
  match r with
  | AtMost f _ | Below f _ => change ends f ≤ 0
  | AtLeast f _ | Above f _ => change ends f ≥ 0
  | Equals f _ => change ends f = 0
  | Whole i => isInteger (second ends i - first ends i)

theorem far {ends rows} (h : rows.all (recedes ends)) (gain height : Rat) (g : 0 < gain) :
    ∃ k, holds (point (after ends k)) rows ∧ height < k * gain := by
  obtain ⟨k, whole, sign, large⟩ : ∃ k : Rat, integer k ∧ 0 ≤ k ∧ height / gain < k := by
    by_cases h : height / gain < 0
    · exact ⟨0, ⟨0, rfl⟩, by grind, h⟩
    · have := Rat.lt_floor_add_one (height / gain)
      exact ⟨_, ⟨_, rfl⟩, by grind, this⟩
  refine ⟨k, (holds_all _ _).mpr fun r hr => ?_, (Rat.div_lt_iff g).mp large⟩
  have ⟨m, c⟩ := Bool.and_eq_true_iff.mp (List.all_eq_true.mp h r hr)
  have m : meets (first ends) r := Point.test_ok m
  cases r with simp only [meets, written_after, decide_eq_true_eq] at m c ⊢
  | Whole => rw [point_after]; exact integer_step whole (isInteger_ok c) m
  | AtMost f | AtLeast f | Equals f | Below f | Above f =>
    have := @Rat.mul_nonneg k (change ends f)
    have := @Rat.mul_nonneg k (-change ends f)
    grind

theorem falls ends rows goal (h : rows.all (recedes ends) && change ends goal < 0) b :
    Some ends.length fun vs => holds (point vs) rows ∧ written (point vs) goal < b := by
  have ⟨h, g⟩ := Bool.and_eq_true_iff.mp h
  obtain ⟨k, h, e⟩ := far h (-change ends goal) (written (first ends) goal - b) (by grind)
  rw [show ends.length = (after ends k).length by simp [after]]
  exact some_intro _ _ ⟨h, by rw [written_after]; grind⟩

theorem rises ends rows goal (h : rows.all (recedes ends) && change ends goal > 0) b :
    Some ends.length fun vs => holds (point vs) rows ∧ written (point vs) goal > b := by
  have ⟨h, g⟩ := Bool.and_eq_true_iff.mp h
  obtain ⟨k, h, e⟩ := far h (change ends goal) (b - written (first ends) goal) (by grind)
  rw [show ends.length = (after ends k).length by simp [after]]
  exact some_intro _ _ ⟨h, by rw [written_after]; grind⟩

end Ray
