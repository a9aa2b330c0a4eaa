/- A form with whole coefficients on integer variables is at most t, or at least t + 1. -/
namespace Splits
open Linear Facts

def integral (known : Known) (f : Form) : Bool :=
  f.all fun | T c i => isInteger (number c) && known.isWhole i

theorem integral_ok {x known} (h : TrueAt x known) : ∀ f, integral known f → integer (value x f)
  | [], _ => ⟨0, rfl⟩
  | T c i :: f, e => by
    simp only [integral, List.all_cons, Bool.and_eq_true] at e
    exact integer_step (isInteger_ok e.1.1) (h.whole e.1.2) (integral_ok h f e.2)

def ofInt : Int → Number
  | .ofNat n => P n 1
  | .negSucc n => M (n + 1) 1

theorem number_ofInt t : number (ofInt t) = t := by cases t <;> rfl

def test (f : Form) (t : Int) (low high : Refutation) (known : Known) : Bool :=
  integral known f && low.refutes (assume known (AtMost f (ofInt t)))
    && high.refutes (assume known (AtLeast f (ofInt (t + 1))))

theorem split_sound {f t low high vs known} (e : test f t low high known) :
    ¬ TrueAt (point vs) known := by
  intro h
  simp only [test, Bool.and_eq_true] at e
  obtain ⟨z, hz⟩ := integral_ok h f e.1.1
  by_cases le : z ≤ t
  · refine low.sound e.1.2 (assume_ok h ?_)
    simp only [meets, written_eq, number_ofInt, hz]; exact Rat.intCast_le_intCast.mpr le
  · refine high.sound e.2 (assume_ok h ?_)
    simp only [meets, written_eq, number_ofInt, hz]; exact Rat.intCast_le_intCast.mpr (by omega)

def Split (f : Form) (t : Int) (atMost above : Refutation) : Refutation :=
  ⟨test f t atMost above, split_sound⟩

end Splits
open Splits (Split)
