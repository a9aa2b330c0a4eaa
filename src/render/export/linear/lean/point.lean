/- A point meets the rows if it does so when substituted. -/
namespace Point
open Linear

def over (d : Nat) (numerators : List Int) : List Rat := numerators.map (mkRat · d)

def test (x : Nat → Rat) : Row → Bool
  | AtMost f c => value x f ≤ number c
  | AtLeast f c => value x f ≥ number c
  | Equals f c => value x f = number c
  | Below f c => value x f < number c
  | Above f c => value x f > number c
  | Whole i => isInteger (x i)
  | Conj a b => test x a && test x b
  | Disj a b => test x a || test x b
  | Always => true
  | Never => false

theorem test_ok {vs r} (h : test (point vs) r) : meets (point vs) r := by
  induction r <;> simp only [meets, written_eq] <;>
    first | exact isInteger_ok h | grind [test]

theorem all_ok {vs rows} (h : rows.all (test (point vs))) : holds (point vs) rows :=
  (holds_all _ _).mpr fun r hr => test_ok (List.all_eq_true.mp h r hr)

theorem meets_rows rows values (h : rows.all (test (point values))) :
    Some values.length fun vs => holds (point vs) rows :=
  some_intro _ _ (all_ok h)

theorem meets_also rows claim values
    (h : rows.all (test (point values)) && test (point values) claim) :
    Some values.length fun vs => holds (point vs) rows ∧ meets (point vs) claim :=
  have h := Bool.and_eq_true_iff.mp h
  some_intro _ _ ⟨all_ok h.1, test_ok h.2⟩

end Point
