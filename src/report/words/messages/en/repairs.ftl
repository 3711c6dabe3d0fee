# What a repair has mended.

cause-wrong-comparison = This comparison is not the one that is needed. Check its direction, and what should happen when both sides are equal.
    .title = Wrong comparison

cause-wrong-condition = This condition holds in the wrong cases. Check its "and", "or" and "not", and whether it needs every part.
    .title = Wrong condition

cause-wrong-operator = An operator on this line is not the one that is needed. Work the line through by hand with a sample.
    .title = Wrong operator

cause-wrong-formula = This line computes something other than what is needed. Work it through by hand with a sample.
    .title = Wrong formula

cause-precedence = The operators here are not applied in the order that is needed. Add brackets.
    .title = Missing brackets

cause-wrong-order = Two values on this line are in each other's place.
    .title = Values in the wrong order

cause-loop-bound = This loop starts or stops at the wrong place. Check its first turn and its last.
    .title = Loop starts or stops wrongly

cause-off-by-one = A value on this line is one too large or one too small. Check whether it counts from 0 or from 1.
    .title = Off by one

cause-starting-value = This variable starts from the wrong value. Ask what it must hold before anything has been counted or compared.
    .title = Wrong starting value

cause-wrong-value = A constant on this line is not the value that is needed. Check it against the problem.
    .title = Wrong constant

cause-wrong-variable = This line uses one variable where it needs another.
    .title = Wrong variable

cause-index-and-item = This line mixes up a position, the item at that position and the whole list, as in `i`, `a[i]` and `a`.
    .title = Index and item mixed up

cause-wrong-function = This line calls one function where it needs a similar one.
    .title = Wrong function

cause-number-type = A number here has the wrong type. Check whether it is whole or has a fraction, and how exact it must be.
    .title = Wrong type of number

cause-wrong-conversion = A value here is of the wrong kind, such as text for a number or an item for a list. Check what it must be converted to.
    .title = Value of the wrong kind

cause-wrong-brackets = The brackets here are of the wrong kind. `[]` makes a list or takes an item; `()` makes a tuple or a call.
    .title = Wrong kind of brackets

cause-shared-list = This gives a second name to one list, so a change to either changes both. Make a copy.
    .title = List shared, not copied

cause-sort-order = The items here come out in the reverse of the order that is asked for.
    .title = Reverse order

cause-array-too-small = This array is too small for some inputs. Check the problem's limits, and leave room for the last index.
    .title = Array too small

cause-missing-text = Some text that the problem asks for is missing from what this line prints.
    .title = Text missing from the output

cause-extra-statement = This statement does something that it should not. The program is better without it.
    .title = Statement too many

cause-misplaced-statement = This statement is in the wrong place. Check whether it belongs inside the loop or branch, before it, or after it.
    .title = Statement in the wrong place

cause-wrong-branching = Check whether this branch should be tried only when the one before was not taken: `else` makes the difference.
    .title = If and else-if mixed up

cause-if-or-while = `if` runs its body at most once, and `while` for as long as the condition holds. This line needs the other one.
    .title = If and while mixed up

cause-wrong-exit = This line leaves the loop, the turn or the function when it should not.
    .title = Leaves at the wrong time

cause-missing-stop = After this line the program goes on with code that it should skip. It needs a `break`, a `continue` or a `return`.
    .title = Missing break or return

cause-missing-reset = A variable does not start afresh here: it keeps an old value, or has none. Set it before this line.
    .title = Variable not reset

cause-missing-step = The loop that ends here does not move on as it should. Change the variable of its condition in each turn.
    .title = Loop does not move on
