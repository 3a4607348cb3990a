"""Forms to make an account, sign in, and change or reset a password."""

from typing import Any

from django import forms
from django.contrib.auth import forms as auth
from django.contrib.auth.hashers import make_password

from campaigns.accounts.models import User

LONGEST_NAME = 40
PASSWORD_HINT = "At least 8 characters, not all digits, and nothing common."  # noqa: S105


class SignUpForm(auth.BaseUserCreationForm):
    username = auth.UsernameField(
        max_length=LONGEST_NAME,
        help_text="The name your table will see, with no spaces.",
    )

    class Meta:
        model = User
        fields = ["username"]

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.fields["password1"].help_text = PASSWORD_HINT
        self.fields["password2"].label = "Password again"
        self.fields["password2"].help_text = ""


class SignInForm(auth.AuthenticationForm):
    error_messages = {
        **auth.AuthenticationForm.error_messages,
        "invalid_login": "That username and password do not match.",
    }


class NewPasswordForm(auth.SetPasswordForm):
    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.fields["new_password1"].help_text = PASSWORD_HINT
        self.fields["new_password2"].label = "New password again"
        self.fields["new_password2"].help_text = ""

    def clean(self) -> dict[str, Any] | None:
        cleaned = super().clean()
        # Hashed first, because on SQLite a transaction holds up every other writer.
        self.hashed = "" if self.errors else make_password(self.cleaned_data["new_password1"])
        return cleaned

    def save(self, commit: bool = True) -> Any:
        self.user.password = self.hashed
        if commit:
            self.user.save(update_fields=["password"])
        return self.user


class PasswordChangeForm(NewPasswordForm, auth.PasswordChangeForm):
    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.fields["old_password"].label = "Current password"


class ResetLinkForm(forms.Form):
    username = auth.UsernameField(max_length=150)

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.fields["username"].widget.attrs["autocomplete"] = "off"

    def clean_username(self) -> User:
        user = User.objects.named(self.cleaned_data["username"]).first()
        if user is None:
            raise forms.ValidationError("No account has that name.")
        if not user.is_active:
            raise forms.ValidationError("That account is switched off. Make it active first.")
        return user
