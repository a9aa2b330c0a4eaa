/- If a step from a feasible point moves toward no bound, it can be repeated. -/
namespace Ray
open Linear Line

def recedes (ends : List (Rat × Rat)) : Row → Bool
  | r@(AtMost f _) | r@(Below f _) => Point.test (first ends) r && change ends f ≤ 0
  | r@(AtLeast f _) | r@(Above f _) => Point.test (first ends) r && change ends f ≥ 0
  | r@(Equals f _) => Point.test (first ends) r && change ends f = 0
  | Whole i => isInteger (first ends i) && isInteger (second ends i - first ends i)
  | Conj a b => recedes ends a && recedes ends b
  | Disj a b => recedes ends a || recedes ends b
  | Always => true
  | Never => false

theorem recedes_ok {ends k r} (whole : integer k) (sign : 0 ≤ k) (h : recedes ends r) :
    meets (point (after ends k)) r := by
  induction r with
  | Whole =>
    have ⟨m, c⟩ := Bool.and_eq_true_iff.mp h
    rw [meets, point_after]; exact integer_step whole (isInteger_ok c) (isInteger_ok m)
  | AtMost f | AtLeast f | Equals f | Below f | Above f =>
    have ⟨m, c⟩ := Bool.and_eq_true_iff.mp h
    have m : meets (first ends) _ := Point.test_ok m
    simp only [meets, written_after, decide_eq_true_eq] at m c ⊢
    have := @Rat.mul_nonneg k (change ends f)
    have := @Rat.mul_nonneg k (-change ends f)
    grind
  | _ => grind [recedes, meets]

theorem far {ends rows} (h : rows.all (recedes ends)) (gain height : Rat) (g : 0 < gain) :
    ∃ k, holds (point (after ends k)) rows ∧ height < k * gain := by
  obtain ⟨k, whole, sign, large⟩ : ∃ k : Rat, integer k ∧ 0 ≤ k ∧ height / gain < k := by
    by_cases h : height / gain < 0
    · exact ⟨0, ⟨0, rfl⟩, by grind, h⟩
    · have := Rat.lt_floor_add_one (height / gain)
      exact ⟨_, ⟨_, rfl⟩, by grind, this⟩
  exact ⟨k, (holds_all _ _).mpr fun r hr => recedes_ok whole sign (List.all_eq_true.mp h r hr),
    (Rat.div_lt_iff g).mp large⟩

theorem falls ends rows goal (h : rows.all (recedes ends) && change ends goal < 0) b :
    Some ends.length fun vs => holds (point vs) rows ∧ written (point vs) goal < b := by
  have ⟨h, g⟩ := Bool.and_eq_true_iff.mp h
  obtain ⟨k, h, e⟩ := far h (-change ends goal) (written (first ends) goal - b) (by grind)
  exact some_after ends k ⟨h, by rw [written_after]; grind⟩

theorem rises ends rows goal (h : rows.all (recedes ends) && change ends goal > 0) b :
    Some ends.length fun vs => holds (point vs) rows ∧ written (point vs) goal > b := by
  have ⟨h, g⟩ := Bool.and_eq_true_iff.mp h
  obtain ⟨k, h, e⟩ := far h (change ends goal) (b - written (first ends) goal) (by grind)
  exact some_after ends k ⟨h, by rw [written_after]; grind⟩

end Ray
