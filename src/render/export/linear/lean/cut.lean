/- A row whose negation is refuted may be used from there on. -/
namespace Cuts
open Linear Facts

def Derive (r : Row) (why rest : Refutation) : Refutation where
  refutes known := why.refutes (assume known (negation r)) && rest.refutes (assume known r)
  sound e h :=
    have ⟨w, e⟩ := Bool.and_eq_true_iff.mp e
    rest.sound e (assume_ok h (by_contradiction w h))

end Cuts
open Cuts (Derive)
