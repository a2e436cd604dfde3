// A model is parsed one statement at a time, so that an error never spoils the next. The scanner
// has taken away line numbers and comments, and picks one of the first three rules.
parser grammar GpssParser;

options { tokenVocab = GpssLexer; }

// A block or a command. What each verb allows is in support/language.def.
statement : LABEL? VERB OPERATOR_WORD? operand (COMMA operand)* EOF ;

// A line of the data that follows a FUNCTION.
points : SLASH? point (SLASH point)* SLASH? EOF ;

procedure : kind=(PROCEDURE | EXPERIMENT) NAME LPAREN names? RPAREN plusStatement EOF ;

operand : (expression sign=(PLUS | MINUS)?)? ;

point : x=factor COMMA y=factor ;

// --- Expressions, from the operators that bind tightest

expression
  : factor
  | <assoc=right> expression op=POWER expression
    | op=NOT expression
  | expression op=(TIMES | STAR | SLASH | BACKSLASH) expression
  | expression op=MODULO expression
  | expression op=(PLUS | MINUS) expression
  | expression op=(LESS | LESS_OR_EQUAL | GREATER | GREATER_OR_EQUAL) expression
  | expression op=(EQUAL | EQUAL_WORD | NOT_EQUAL) expression
  | expression op=AND expression
  | expression op=OR expression
  ;

factor
  : sign=(PLUS | MINUS) factor                            # signedFactor
  | LPAREN expression RPAREN                              # group
  | NUMBER                                                # number
  | STRING                                                # string
  | SNA_CLASS (DOLLAR id=(NAME | NUMBER) | indirect) arguments?  # sna
  | indirect                                              # parameter
  | NAME (arguments | subscripts)?                        # named
  ;

indirect : STAR (SNA_CLASS? DOLLAR)? id=(NAME | NUMBER) ;

arguments : LPAREN (expression (COMMA expression)*)? RPAREN ;

subscripts : LBRACKET expression (COMMA expression)* RBRACKET ;

// --- PLUS

plusStatement
  : BEGIN plusStatement* END SEMICOLON                                        # compound
  | IF LPAREN expression RPAREN THEN plusStatement (ELSE plusStatement)?      # conditional
  | WHILE LPAREN expression RPAREN DO plusStatement                           # loop
  | GOTO NAME SEMICOLON                                                       # jump
  | RETURN expression? SEMICOLON                                              # result
  | TEMPORARY names SEMICOLON                                                 # temporaries
  | TEMPORARY MATRIX NAME subscripts SEMICOLON                                # temporaryMatrix
  | NAME COLON plusStatement                                                  # labelled
  | NAME subscripts? EQUAL expression SEMICOLON                               # assignment
  | NAME arguments SEMICOLON                                                  # invocation
  | SEMICOLON                                                                 # empty
  ;

names : NAME (COMMA NAME)* ;
