/- Comparisons that hold at two points hold all along the segment between them. -/
namespace Segment
open Linear Line

def spans (ends : List (Rat × Rat)) : Row → Bool
  | r@(AtMost ..) | r@(AtLeast ..) | r@(Equals ..) =>
    Point.test (first ends) r && Point.test (second ends) r
  | _ => false

theorem spans_ok {ends k r} (low : 0 ≤ k) (high : k ≤ 1) (h : spans ends r) :
    meets (point (after ends k)) r := by
  cases r with
  | AtMost f c | AtLeast f c | Equals f c =>
    simp only [spans, Point.test, Bool.and_eq_true, decide_eq_true_eq] at h
    have : written (first ends) f = value (first ends) f := written_eq _ _
    simp only [meets, written_after, change, this]
    have := @Rat.mul_nonneg k (value (second ends) f - number c)
    have := @Rat.mul_nonneg k (number c - value (second ends) f)
    have := @Rat.mul_nonneg (1 - k) (value (first ends) f - number c)
    have := @Rat.mul_nonneg (1 - k) (number c - value (first ends) f)
    grind
  | _ => contradiction

theorem share {a b t : Rat} (h : a ≤ t ∧ t ≤ b) : ∃ k, 0 ≤ k ∧ k ≤ 1 ∧ k * (b - a) + a = t := by
  by_cases e : a = b
  · exact ⟨0, by grind⟩
  · have k : (t - a) / (b - a) * (b - a) = t - a := Rat.div_mul_cancel (by grind)
    generalize (t - a) / (b - a) = s at k
    have := @Rat.mul_pos (-s) (b - a)
    have := @Rat.mul_pos (s - 1) (b - a)
    exact ⟨s, by grind, by grind, by grind⟩

/-- Variable i takes each value from a to b at a feasible point that meets the claim. -/
theorem covers ends rows claim i a b
    (h : (claim :: rows).all (spans ends) && first ends i = number a && second ends i = number b) :
    ∀ t, number a ≤ t ∧ t ≤ number b → Some ends.length fun vs =>
      holds (point vs) rows ∧ meets (point vs) claim ∧ point vs i = t := by
  intro t between
  simp only [List.all_cons, Bool.and_eq_true, decide_eq_true_eq, List.all_eq_true] at h
  obtain ⟨⟨⟨c, r⟩, ha⟩, hb⟩ := h
  obtain ⟨k, low, high, e⟩ := share between
  exact some_after ends k ⟨(holds_all _ _).mpr fun q hq => spans_ok low high (r q hq),
    spans_ok low high c, by rw [point_after, ha, hb, e]⟩

end Segment
