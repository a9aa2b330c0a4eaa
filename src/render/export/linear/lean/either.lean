/- A fact that is a `Disj` is refuted by refuting each of its options. -/
namespace Options
open Linear Facts

def each (known : Known) : List Refutation → Row → Bool
  | [], Never => true
  | [p], r => p.refutes (assume known r)
  | p :: ps, Disj a b => p.refutes (assume known a) && each known ps b
  | _, _ => false

theorem each_ok {vs known} (h : TrueAt (point vs) known) ps r :
    each known ps r → ¬ meets (point vs) r := by
  fun_induction each known ps r with
  | case1 => exact fun _ => id
  | case2 p => exact fun e m => p.sound e (assume_ok h m)
  | case3 p _ _ _ _ ih =>
    intro e m
    have ⟨a, b⟩ := Bool.and_eq_true_iff.mp e
    exact m.elim (fun m => p.sound a (assume_ok h m)) (ih b)
  | case4 => simp

def Either (k : Nat) (ps : List Refutation) : Refutation :=
  ⟨fun known => each known ps (known.fact k), fun e h => each_ok h _ _ e (h.fact k)⟩

end Options
open Options (Either)
