Local Open Scope Z_scope.

Notation cell := (Z * Z)%type.
