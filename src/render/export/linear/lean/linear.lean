/- Rows as data, and their meaning as ordinary arithmetic. -/
namespace Linear

/-- `P n d` is n/d, and `M n d` is -n/d. -/
inductive Number | P (n d : Nat) | M (n d : Nat)
/-- `T c i` is c times variable i. Variables count from 1; index 0 stands for the number 1. -/
inductive Term | T (c : Number) (i : Nat)
abbrev Form := List Term
inductive Row
  | AtMost (f : Form) (c : Number) | AtLeast (f : Form) (c : Number)
  | Below (f : Form) (c : Number) | Above (f : Form) (c : Number)
  | Equals (f : Form) (c : Number) | Whole (i : Nat)
  | Conj (a b : Row) | Disj (a b : Row) | Always | Never
open Number Term Row

def get : List Rat → Nat → Rat
  | [], _ => 0
  | v :: _, 0 => v
  | _ :: vs, i + 1 => get vs i

def point (vs : List Rat) (i : Nat) : Rat := get (1 :: vs) i

/- `written` and `holds` unfold to the very terms that the statement is made of. -/
def number : Number → Rat
  | P n 1 => OfNat.ofNat n
  | M n 1 => -OfNat.ofNat n
  | P n d => OfNat.ofNat n / OfNat.ofNat d
  | M n d => -OfNat.ofNat n / OfNat.ofNat d

def product (x : Nat → Rat) : Nat → Number → Rat
  | 0, c => number c
  | i, P 1 1 => x i
  | i, M 1 1 => -x i
  | i, c => number c * x i

def continued (x : Nat → Rat) : Form → Rat → Rat
  | [], sum => sum
  | T (P n d) i :: f, sum => continued x f (sum + product x i (P n d))
  | T (M n d) i :: f, sum => continued x f (sum - product x i (P n d))

def written (x : Nat → Rat) : Form → Rat
  | [] => 0
  | T c i :: f => continued x f (product x i c)

def meets (x : Nat → Rat) : Row → Prop
  | AtMost f c => written x f ≤ number c
  | AtLeast f c => written x f ≥ number c
  | Equals f c => written x f = number c
  | Below f c => written x f < number c
  | Above f c => written x f > number c
  | Whole i => integer (x i)
  | Conj a b => meets x a ∧ meets x b
  | Disj a b => meets x a ∨ meets x b
  | Always => True
  | Never => False

def holds (x : Nat → Rat) : List Row → Prop
  | [] => True
  | [r] => meets x r
  | r :: rows => meets x r ∧ holds x rows

def Every : Nat → (List Rat → Prop) → Prop
  | 0, p => p []
  | n + 1, p => ∀ v : Rat, Every n fun vs => p (v :: vs)

def Some : Nat → (List Rat → Prop) → Prop
  | 0, p => p []
  | n + 1, p => ∃ v : Rat, Some n fun vs => p (v :: vs)

theorem every_intro : ∀ n (p : List Rat → Prop), (∀ vs, p vs) → Every n p
  | 0, _, h => h []
  | n + 1, _, h => fun v => every_intro n _ fun vs => h (v :: vs)

theorem some_intro : ∀ vs (p : List Rat → Prop), p vs → Some vs.length p
  | [], _, h => h
  | v :: vs, _, h => ⟨v, some_intro vs _ h⟩

theorem holds_all x rows : holds x rows ↔ ∀ r ∈ rows, meets x r := by
  fun_induction holds x rows <;> simp_all

def value (x : Nat → Rat) : Form → Rat
  | [] => 0
  | T c i :: f => number c * x i + value x f

theorem point_zero vs : point vs 0 = 1 := rfl

theorem number_minus n d : number (M n d) = -number (P n d) := by
  by_cases h : d = 1
  · subst h; rfl
  · simp only [number, Rat.div_def, Rat.neg_mul]

theorem product_eq vs i c : product (point vs) i c = number c * point vs i := by
  have := point_zero vs
  have : number (P 1 1) = 1 := rfl
  have := number_minus 1 1
  unfold product; split <;> grind

theorem continued_eq vs f sum : continued (point vs) f sum = sum + value (point vs) f := by
  fun_induction continued (point vs) f sum <;> grind [value, product_eq, number_minus]

theorem written_eq vs f : written (point vs) f = value (point vs) f := by
  unfold written; split <;> simp only [value, continued_eq, product_eq]

theorem integer_step {a b c : Rat} : integer a → integer b → integer c → integer (a * b + c)
  | ⟨x, hx⟩, ⟨y, hy⟩, ⟨z, hz⟩ => ⟨x * y + z, by simp [hx, hy, hz]⟩

def isInteger (q : Rat) : Bool := q = q.num

theorem isInteger_ok {q} (h : isInteger q) : integer q := ⟨q.num, of_decide_eq_true h⟩

end Linear
open Linear.Number Linear.Term Linear.Row
