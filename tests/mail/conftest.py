from tests.mail.servers import post, running_post

__all__ = ["post", "running_post"]
